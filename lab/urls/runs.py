from django.urls import path

from lab.engine.catalogue import NAMES
from lab.urls.places import CASE, LAB, RUN
from lab.views import ending, results, starting

urlpatterns = [
    path(LAB, starting.home, name="home"),
    path(LAB + "compare/", results.compare, name="compare"),
    path(RUN, results.run_page, name="run"),
    path(RUN + "<slug:name>.csv", results.table, name="table"),
    path(RUN + "results.json", results.report, name="report"),
    path(RUN + "stop/", ending.stop, name="stop"),
    path(RUN + "delete/", ending.delete, name="delete"),
    path(CASE, results.case_page, name="case"),
]
for name in NAMES:
    new, model = f"{LAB}new/{name}/", {"name": name}
    urlpatterns += [
        path(new, starting.new, model, name=f"new_{name}"),
        path(new + "example.zip", starting.example, model, name=f"example_{name}"),
    ]
