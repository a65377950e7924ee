from django.urls import include, path

app_name = "lab"
urlpatterns = [
    path("", include("lab.urls.runs")),
    path("", include("lab.schools.urls")),
    path("", include("lab.population.electorate.urls")),
]
