from django.urls import path

from deliberation.urls.places import ROOM, STAFF
from deliberation.views import moderating

MODERATE = STAFF + "moderate/"

urlpatterns = [
    path(MODERATE, moderating.moderate, name="moderate"),
    path(MODERATE + "rooms/<int:room>/", moderating.read_room, name="moderate_room"),
    path(MODERATE + "people/", moderating.people, name="moderate_people"),
    path(MODERATE + "people/<int:pk>/", moderating.person, name="moderate_person"),
    path(MODERATE + "said/<slug:kind>/<int:pk>/", moderating.judge, name="moderate_said"),
    path(ROOM + "messages/<int:number>/report/", moderating.report_message, name="report_message"),
]
