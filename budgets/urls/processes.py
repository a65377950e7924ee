from django.urls import path

from budgets.urls.places import PROCESSES, PUBLIC, STAFF
from budgets.views import processes

urlpatterns = [
    path(PUBLIC, processes.about, name="process"),
    path(PROCESSES, processes.processes, name="processes"),
    path(PROCESSES + "-/new/", processes.create, name="new_process"),
    path(STAFF, processes.manage, name="manage"),
    path(STAFF + "settings/", processes.settings, name="process_settings"),
    path(STAFF + "languages/", processes.languages, name="languages"),
    path(STAFF + "show/", processes.set_public, {"is_public": True}, name="show_process"),
    path(STAFF + "hide/", processes.set_public, {"is_public": False}, name="hide_process"),
    path(STAFF + "delete/", processes.delete, name="delete_process"),
]
