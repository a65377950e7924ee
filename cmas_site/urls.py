from django.urls import path

from cmas_site import demo_guide
from cmas_site.routing import app

urlpatterns = [
    app("elections.urls"),  # First: patterns are tried in turn, and voters are many.
    app("foundation.access.urls"),
    app("foundation.files.urls"),
    app("foundation.jobs.urls"),
    app("foundation.mail.urls"),
    app("foundation.pages.urls"),
    app("foundation.personal_data.urls"),
    app("elections.series.urls"),
    app("elections.virtual.urls"),
    app("explanations.urls"),
    app("explanations.policies.urls", under="driving/ask/"),
    app("explanations.teams.urls"),
    app("explanations.allocations.urls"),
    app("deliberation.urls"),
    app("studies.urls"),
    app("negotiation.urls"),
    app("comfort.urls"),
    app("driving.urls"),
    app("budgets.urls"),
    app("allocations.urls"),
    app("lab.urls"),
    path("demo/", demo_guide.guide, name="demo_guide"),
    path("demo/code/<slug:key>/", demo_guide.code, name="demo_code"),
    path("demo/projects.csv", demo_guide.projects, name="demo_projects"),
]

handler400 = "cmas_site.errors.bad_request"
handler500 = "cmas_site.errors.server_error"
