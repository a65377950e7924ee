from django.urls import path

from comfort.urls.places import BUILDINGS
from comfort.views import buildings

urlpatterns = [
    path(BUILDINGS, buildings.listing, name="buildings"),
]
