from django.urls import path

from explanations.policies import moments, views

app_name = "policies"
urlpatterns = [
    path("", views.what, name="car"),
    path("when/", views.when, name="when"),
    path("why-not/", views.why_not, name="why_not"),
    path("tree/", views.tree, name="tree"),
    path("compare/", views.compare, name="compare"),
    path("fidelity/", views.fidelity, name="fidelity"),
    path("moment/", moments.moment, name="moment"),
    path("progress/<uuid:job_id>/", views.progress, name="progress"),
]
