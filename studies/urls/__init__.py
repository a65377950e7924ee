from studies.urls import media, taking, tasks

app_name = "studies"
urlpatterns = [
    *media.urlpatterns,
    *taking.urlpatterns,
    *tasks.urlpatterns,
]
