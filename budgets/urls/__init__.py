from django.urls import URLPattern, URLResolver

from budgets.urls import delivery, map, moving_in, processes, proposing, review

app_name = "budgets"
urlpatterns: list[URLPattern | URLResolver] = [
    *delivery.urlpatterns,
    *moving_in.urlpatterns,
    *map.urlpatterns,
    *processes.urlpatterns,
    *proposing.urlpatterns,
    *review.urlpatterns,
]
