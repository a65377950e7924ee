from django.urls import URLPattern

app_name = "comfort"
urlpatterns: list[URLPattern] = []
