from django.apps import AppConfig


class ComfortConfig(AppConfig):
    name = "comfort"
