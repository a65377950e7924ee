from comfort.urls import buildings, control, occupants, planning

app_name = "comfort"
urlpatterns = [
    *control.urlpatterns,
    *occupants.urlpatterns,
    *buildings.urlpatterns,
    *planning.urlpatterns,
]
