from django.urls import path

from deliberation.urls.places import STAFF
from deliberation.views import seating

SEATING = STAFF + "seating/"

urlpatterns = [
    path(SEATING, seating.seating, name="seating"),
    path(SEATING + "rounds/<int:number>/", seating.seating, name="seating_round"),
    path(SEATING + "rounds/<int:number>/<str:name>", seating.download, name="seating_file"),
    path(SEATING + "plan/", seating.plan, name="plan_seating"),
    path(SEATING + "people/", seating.listed_people, name="listed_people"),
    path(SEATING + "people/add/", seating.add_people, name="list_people"),
    path(SEATING + "table-plans/", seating.table_plan, name="table_plans"),
    path(SEATING + "name-cards/", seating.name_cards, name="name_cards"),
]
