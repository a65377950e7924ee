from django.urls import path

from studies.urls.places import STUDY
from studies.views import data

urlpatterns = [
    path(STUDY + "analysis/", data.analysis, name="analysis"),
    path(STUDY + "export/", data.export, name="export"),
    path(STUDY + "export/<str:name>", data.download, name="export_file"),
]
