from django.urls import include, path

urlpatterns = [
    path("", include("elections.urls")),  # First: patterns are tried in turn, and voters are many.
    path("", include("foundation.access.urls")),
    path("", include("foundation.files.urls")),
    path("", include("foundation.jobs.urls")),
    path("", include("foundation.mail.urls")),
    path("", include("foundation.pages.urls")),
    path("", include("foundation.personal_data.urls")),
    path("", include("elections.series.urls")),
    path("", include("elections.virtual.urls")),
    path("", include("explanations.urls")),
    path("driving/ask/", include("explanations.policies.urls")),
    path("", include("explanations.teams.urls")),
    path("", include("explanations.allocations.urls")),
    path("", include("deliberation.urls")),
    path("", include("studies.urls")),
    path("", include("negotiation.urls")),
    path("", include("comfort.urls")),
    path("", include("driving.urls")),
    path("", include("budgets.urls")),
    path("", include("allocations.urls")),
]

handler400 = "cmas_site.errors.bad_request"
handler500 = "cmas_site.errors.server_error"
