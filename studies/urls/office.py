from django.urls import path

from studies.urls.places import STUDY
from studies.views import office

urlpatterns = [
    path(STUDY + "analysis/office/", office.overview, name="office"),
    path(STUDY + "analysis/office/people.csv", office.people, name="office_people"),
]
