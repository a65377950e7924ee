from studies.urls import media, taking

app_name = "studies"
urlpatterns = [
    *media.urlpatterns,
    *taking.urlpatterns,
]
