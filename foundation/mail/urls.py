from django.urls import path

from foundation.mail import views

app_name = "mail"
urlpatterns = [
    path("manage/<slug:org>/email/", views.overview, name="overview"),
    path("no-mail/<slug:org>/<slug:kind>/<slug:digest>/<slug:token>/", views.stop, name="stop"),
]
