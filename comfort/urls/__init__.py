from comfort.urls import buildings

app_name = "comfort"
urlpatterns = [
    *buildings.urlpatterns,
]
