from django.urls import path

from driving.views import tries

app_name = "driving"
urlpatterns = [
    path("driving/", tries.start, name="start"),
    path("driving/try/<slug:key>/", tries.cross, name="cross"),
    path("driving/try/<slug:key>/cars/", tries.summary, name="summary"),
    path("driving/try/<slug:key>/cars/<int:number>/", tries.replay, name="replay"),
]
