from django.urls import path

from studies.urls.places import PUBLIC, STUDY
from studies.views import door, recruiting, watching

_PAYMENTS = STUDY + "recruit/payments/"

urlpatterns = [
    path(PUBLIC, door.start, name="start"),
    path(STUDY + "recruit/", recruiting.recruit, name="recruit"),
    path(STUDY + "recruit/codes/", recruiting.make_codes, name="make_codes"),
    path(STUDY + "recruit/codes.csv", recruiting.codes, name="codes"),
    path(_PAYMENTS, recruiting.payments, name="payments"),
    path(_PAYMENTS + "wipe/", recruiting.wipe_ids, name="wipe_ids"),
    path(_PAYMENTS + "<int:number>/paid/", recruiting.paid, name="paid"),
    path(_PAYMENTS + "<int:number>/files/<str:name>", recruiting.payment_file, name="payment_file"),
    path(STUDY + "watch/", watching.watch, name="watch"),
]
