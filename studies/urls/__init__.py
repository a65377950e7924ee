from studies.urls import taking

app_name = "studies"
urlpatterns = [
    *taking.urlpatterns,
]
