from comfort.urls import buildings, occupants

app_name = "comfort"
urlpatterns = [
    *occupants.urlpatterns,
    *buildings.urlpatterns,
]
