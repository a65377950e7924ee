from django.urls import URLPattern

from deliberation.urls import course, moderation, positions, report, rooms, seating, simulation

app_name = "deliberation"
urlpatterns: list[URLPattern] = [
    *course.urlpatterns,
    *rooms.urlpatterns,
    *report.urlpatterns,
    *simulation.urlpatterns,
    *positions.urlpatterns,
    *moderation.urlpatterns,
    *seating.urlpatterns,
]
