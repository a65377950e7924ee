from django.urls import path

from comfort.urls.places import PUBLIC, ZONE
from comfort.views.occupants import day, feedback, privacy, profile

urlpatterns = [
    path(PUBLIC, day.my_day, name="my_day"),
    path(PUBLIC + "zones/", feedback.choose_zone, name="choose_zone"),
    path(ZONE, feedback.first_tap, name="zone"),
    path(ZONE + "content/", feedback.second_tap, name="content"),
    path(ZONE + "move/", feedback.move, name="move"),
    path(ZONE + "plan/", day.zone_day, name="zone_day"),
    path(ZONE + "unit/", day.choose_unit, name="choose_unit"),
    path(PUBLIC + "profile/", profile.profile, name="profile"),
    path(PUBLIC + "mail/<int:number>/<slug:token>/", profile.mail, name="mail"),
    path(PUBLIC + "privacy/", privacy.my_data, name="my_data"),
    path(PUBLIC + "privacy/erase/", privacy.erase, name="erase_me"),
    path(PUBLIC + "privacy/priority/", privacy.my_priority, name="my_priority"),
    path(PUBLIC + "device/<slug:secret>/", privacy.device, name="device"),
    path("manage/<slug:org>/comfort-priority/", privacy.grant_priority, name="grant_priority"),
]
