from django.urls import path

from budgets.urls.places import PUBLIC, STAFF
from budgets.views import districts, map

urlpatterns = [
    path(PUBLIC + "map/", map.page, name="map"),
    path(PUBLIC + "map/points.json", map.points, name="map_points"),
    path(PUBLIC + "map/background.json", map.background, name="map_background"),
    path(PUBLIC + "map/district.json", map.district, name="map_district"),
    path(STAFF + "districts/", districts.districts, name="districts"),
    path(STAFF + "districts/uploads/<uuid:key>/", districts.name_districts, name="name_districts"),
    path(STAFF + "districts/<int:pk>/remove/", districts.remove, name="remove_district"),
]
