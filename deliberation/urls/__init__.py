from django.urls import URLPattern

from deliberation.urls import rooms, simulation

app_name = "deliberation"
urlpatterns: list[URLPattern] = [
    *rooms.urlpatterns,
    *simulation.urlpatterns,
]
