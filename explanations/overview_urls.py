from django.urls import path

from explanations.views import fairness, flow, replay, report

urlpatterns = [
    path("replay/", replay.replay, name="replay"),
    path("replay/<int:step>/", replay.replay, name="replay_step"),
    path("flow/", flow.flow, name="flow"),
    path("fair/", fairness.fair, name="fair"),
    path("report/", report.report, name="report"),
]
