from studies.urls import (
    bots,
    data,
    designer,
    driving,
    media,
    office,
    recruiting,
    salary,
    taking,
    tasks,
)

app_name = "studies"
urlpatterns = [
    *designer.urlpatterns,
    *data.urlpatterns,
    *salary.urlpatterns,
    *driving.urlpatterns,
    *office.urlpatterns,
    *bots.urlpatterns,
    *recruiting.urlpatterns,
    *media.urlpatterns,
    *taking.urlpatterns,
    *tasks.urlpatterns,
]
