from django.urls import path

from studies.urls.places import STUDY
from studies.views import salary

urlpatterns = [
    path(STUDY + "analysis/salary/", salary.report, name="salary_report"),
    path(STUDY + "analysis/salary/figures.json", salary.figures, name="salary_figures"),
]
