from django.urls import path

from elections.urls.places import MEMBER, SERIES
from elections.virtual import member_views, organiser_views

app_name = "virtual"
urlpatterns = [
    path(SERIES + "features/", organiser_views.features, name="features"),
    path(SERIES + "features/<slug:feature>/", organiser_views.feature, name="feature"),
    path(SERIES + "options/<int:option>/features/", organiser_views.option, name="option"),
    path(MEMBER + "model/", member_views.model, name="model"),
    path(MEMBER + "model/teach/", member_views.teach, name="teach"),
    path(MEMBER + "model/rounds/<int:round_id>/", member_views.hand_back, name="hand_back"),
    path(MEMBER + "model/forget/", member_views.forget, name="forget"),
]
