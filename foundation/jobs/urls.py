from django.urls import path

from foundation.jobs import views

app_name = "jobs"
urlpatterns = [path("manage/<slug:org>/jobs/<uuid:job_id>/", views.status, name="status")]
