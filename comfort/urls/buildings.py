from django.urls import path

from comfort.urls.places import BUILDING, BUILDINGS
from comfort.views import api, buildings, readings

_UPLOAD = BUILDING + "readings/<int:number>/"
_API = "api/v1/buildings/<slug:key>/"

urlpatterns = [
    path(BUILDINGS, buildings.listing, name="buildings"),
    path(BUILDINGS + "new/", buildings.create, name="new_building"),
    path(BUILDING, buildings.overview, name="overview"),
    path(BUILDING + "edit/", buildings.edit, name="edit_building"),
    path(BUILDING + "delete/", buildings.delete, name="delete_building"),
    path(BUILDING + "languages/", buildings.languages, name="languages"),
    path(BUILDING + "zones/", buildings.zones, name="zones"),
    path(BUILDING + "zones/<slug:zone>/", buildings.edit_zone, name="edit_zone"),
    path(BUILDING + "zones/<slug:zone>/delete/", buildings.delete_zone, name="delete_zone"),
    path(BUILDING + "posters.pdf", buildings.posters, name="posters"),
    path(BUILDING + "readings/", readings.readings, name="readings"),
    path(_UPLOAD, readings.upload, name="upload"),
    path(_UPLOAD + "add/", readings.store, name="store_upload"),
    path(_UPLOAD + "check/", readings.check_again, name="check_upload"),
    path(_UPLOAD + "withdraw/", readings.withdraw, name="withdraw_upload"),
    path(BUILDING + "sensors/", readings.sensors, name="sensors"),
    path(BUILDING + "sensors/<int:number>/revoke/", readings.revoke, name="revoke_token"),
    path(_API + "zones/", api.zones, name="api_zones"),
    path(_API + "readings/", api.readings, name="api_readings"),
    path(_API + "schedule/", api.schedule, name="api_schedule"),
]
