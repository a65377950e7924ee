from django.urls import path

from deliberation.urls.places import PUBLIC, STAFF
from deliberation.views import my_data, report

urlpatterns = [
    path(STAFF + "report/", report.report, name="report"),
    path(STAFF + "report/<slug:name>.csv", report.report_file, name="report_file"),
    path(PUBLIC + "report/", report.public_report, name="public_report"),
    path(PUBLIC + "my-data/", my_data.my_data, name="my_data"),
]
