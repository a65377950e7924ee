from django.urls import URLPattern

from deliberation.urls import course, rooms, simulation

app_name = "deliberation"
urlpatterns: list[URLPattern] = [
    *course.urlpatterns,
    *rooms.urlpatterns,
    *simulation.urlpatterns,
]
