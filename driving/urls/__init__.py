from django.urls import URLPattern, URLResolver

app_name = "driving"
urlpatterns: list[URLPattern | URLResolver] = []
