from studies.urls import bots, data, designer, media, recruiting, taking, tasks

app_name = "studies"
urlpatterns = [
    *designer.urlpatterns,
    *data.urlpatterns,
    *bots.urlpatterns,
    *recruiting.urlpatterns,
    *media.urlpatterns,
    *taking.urlpatterns,
    *tasks.urlpatterns,
]
