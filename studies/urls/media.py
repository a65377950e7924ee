from django.urls import path

from studies.urls.places import PUBLIC, STUDY
from studies.views import media

urlpatterns = [
    path(STUDY + "media/", media.library, name="media"),
    path(PUBLIC + "media/<uuid:file_id>/", media.medium, name="medium"),
]
