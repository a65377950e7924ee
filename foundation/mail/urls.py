from django.urls import path

from foundation.mail import views

app_name = "mail"
urlpatterns = [path("manage/<slug:org>/email/", views.overview, name="overview")]
