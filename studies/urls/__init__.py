from studies.urls import bots, data, media, recruiting, taking, tasks

app_name = "studies"
urlpatterns = [
    *data.urlpatterns,
    *bots.urlpatterns,
    *recruiting.urlpatterns,
    *media.urlpatterns,
    *taking.urlpatterns,
    *tasks.urlpatterns,
]
