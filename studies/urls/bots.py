from django.urls import path

from studies.urls.places import STUDY
from studies.views import piloting

urlpatterns = [
    path(STUDY + "pilot/", piloting.pilot, name="pilot"),
    path(STUDY + "pilot/delete/", piloting.delete_bots, name="delete_bots"),
]
