from django.urls import URLPattern

from negotiation.urls import bargaining, cases, many

app_name = "negotiation"
urlpatterns: list[URLPattern] = [
    *bargaining.urlpatterns,
    *cases.urlpatterns,
    *many.urlpatterns,
]
