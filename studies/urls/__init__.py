from studies.urls import bots, media, recruiting, taking, tasks

app_name = "studies"
urlpatterns = [
    *bots.urlpatterns,
    *recruiting.urlpatterns,
    *media.urlpatterns,
    *taking.urlpatterns,
    *tasks.urlpatterns,
]
