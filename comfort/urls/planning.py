from django.urls import path

from comfort.urls.places import BUILDING
from comfort.views import plans

urlpatterns = [
    path(BUILDING + "plan/", plans.plan, name="plan"),
    path(BUILDING + "plan/balance/", plans.choose, name="choose_balance"),
    path(BUILDING + "plan/update/", plans.replan, name="replan"),
    path(BUILDING + "plan/schedule/", plans.schedule_file, name="schedule_file"),
    path(BUILDING + "comfort/", plans.by_hour, name="by_hour"),
]
