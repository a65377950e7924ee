from django.urls import path

from foundation.files import views

app_name = "files"
urlpatterns = [path("manage/<slug:org>/files/<uuid:file_id>/", views.download, name="download")]
