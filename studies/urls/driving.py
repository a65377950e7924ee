from django.urls import path

from studies.urls.places import STUDY
from studies.views import driving

_CROSSINGS = STUDY + "analysis/crossings/"

urlpatterns = [
    path(_CROSSINGS, driving.paths, name="driving_paths"),
    path(_CROSSINGS + "people/", driving.people, name="driving_people"),
    path(_CROSSINGS + "people/<int:rater>/", driving.person, name="driving_person"),
    path(_CROSSINGS + "people/<int:rater>/<int:trial>/", driving.replay, name="driving_replay"),
]
