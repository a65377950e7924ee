from django.urls import path

from deliberation.views import simulations
from elections.urls.places import ORGANISATION

ALL = ORGANISATION + "simulations/"
ONE = ALL + "<slug:key>/"

urlpatterns = [
    path(ALL, simulations.listing, name="simulations"),
    path(ALL + "new/", simulations.new, name="new_simulation"),
    path(ONE, simulations.detail, name="simulation"),
    path(ONE + "figures.csv", simulations.download, {"as_json": False}, name="simulation_csv"),
    path(ONE + "figures.json", simulations.download, {"as_json": True}, name="simulation_json"),
    path(ONE + "delete/", simulations.delete, name="delete_simulation"),
]
