from django.urls import URLPattern

from deliberation.urls import rooms

app_name = "deliberation"
urlpatterns: list[URLPattern] = [
    *rooms.urlpatterns,
]
