from django.urls import path

from comfort.urls.places import BUILDING
from comfort.views import simulations

ONE = BUILDING + "simulation/<slug:run>/"

urlpatterns = [
    path(BUILDING + "simulation/", simulations.start, name="simulation"),
    path(ONE, simulations.report, name="simulation_report"),
    path(ONE + "figures.json", simulations.download, name="simulation_json"),
    path(ONE + "delete/", simulations.delete, name="delete_simulation"),
]
