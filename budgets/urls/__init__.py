from django.urls import URLPattern, URLResolver

from budgets.urls import processes

app_name = "budgets"
urlpatterns: list[URLPattern | URLResolver] = [
    *processes.urlpatterns,
]
