from django.urls import URLPattern, URLResolver

from budgets.urls import map, processes

app_name = "budgets"
urlpatterns: list[URLPattern | URLResolver] = [
    *map.urlpatterns,
    *processes.urlpatterns,
]
