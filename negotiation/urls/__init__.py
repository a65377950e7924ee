from django.urls import URLPattern

from negotiation.urls import many

app_name = "negotiation"
urlpatterns: list[URLPattern] = [
    *many.urlpatterns,
]
