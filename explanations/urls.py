from django.urls import URLPattern, URLResolver, include, path

from explanations.views import work

result_pages: list[URLPattern | URLResolver] = [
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
