from django.urls import path

from budgets.urls.places import PROPOSAL, STAFF
from budgets.views import appealing, moderating, reviewing

urlpatterns = [
    path(STAFF + "review/", reviewing.review, name="review"),
    path(STAFF + "review/<int:number>/", reviewing.review_one, name="review_one"),
    path(STAFF + "review/<slug:name>/", reviewing.task, name="review_task"),
    path(STAFF + "proposals.<slug:suffix>", reviewing.export, name="export_proposals"),
    path(STAFF + "ballot/", reviewing.ballot, name="ballot"),
    path(STAFF + "ballot/again/", reviewing.vote_again, name="vote_again"),
    path(STAFF + "reports/", moderating.reports, name="reports"),
    path(STAFF + "reports/<int:number>/", moderating.moderate, name="moderate"),
    path(PROPOSAL + "report/", moderating.report, name="report_proposal"),
    path(PROPOSAL + "appeal/", appealing.appeal, name="appeal"),
]
