from django.urls import URLPattern, URLResolver, include, path

from explanations.views import ballots, options, work

result_pages: list[URLPattern | URLResolver] = [
    path("why/", options.options, name="options"),
    path("why/<int:option>/", options.option, name="option"),
    path("compare/", options.compare, name="compare"),
    path("my-ballot/", ballots.by_receipt, name="my_ballot"),
    path("my-ballot/made-up/", ballots.made_up, name="made_up_ballot"),
    path("progress/", work.progress, name="progress"),
    path("", include("explanations.overview_urls")),
]

app_name = "explanations"
urlpatterns = [
    path("votes/<slug:key>/results/<int:contest>/", include(result_pages)),
    path(
        "manage/<slug:org>/votes/<slug:key>/contests/<int:contest>/explain/",
        work.restart,
        name="restart",
    ),
]
