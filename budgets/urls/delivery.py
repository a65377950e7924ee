from django.urls import path

from budgets.urls.places import PUBLIC, STAFF
from budgets.views import delivering, mail, projects

PROJECT = STAFF + "projects/<int:number>/"

urlpatterns = [
    path(PUBLIC + "projects/", projects.projects, name="projects"),
    path(PUBLIC + "projects/<int:number>/", projects.project, name="project"),
    path("emails/proposals/<int:number>/<slug:token>/", mail.stop_mail, name="stop_mail"),
    path("emails/follow/<slug:key>/", mail.confirm_following, name="confirm_following"),
    path("emails/unfollow/<slug:key>/", mail.unfollow, name="unfollow"),
    path(STAFF + "projects/", delivering.overview, name="deliver"),
    path(PROJECT, delivering.report, name="deliver_project"),
    path(PROJECT + "budget/", delivering.budget, name="project_budget"),
    path(PROJECT + "remove-update/", delivering.remove_update, name="remove_update"),
    path(PROJECT + "remove/", delivering.remove_project, name="remove_project"),
]
