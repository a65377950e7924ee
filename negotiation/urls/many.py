from django.urls import path

from negotiation.urls.places import PUBLIC
from negotiation.views import many

urlpatterns = [
    path(PUBLIC + "points/", many.score, name="score"),
    path(PUBLIC + "plans/", many.plans, name="plans"),
]
