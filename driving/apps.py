from django.apps import AppConfig


class DrivingConfig(AppConfig):
    name = "driving"
