from django.urls import URLPattern

from negotiation.urls import bargaining, many

app_name = "negotiation"
urlpatterns: list[URLPattern] = [
    *bargaining.urlpatterns,
    *many.urlpatterns,
]
