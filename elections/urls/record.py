from django.urls import path

from elections.urls.places import CONTEST, ORGANISATION
from elections.views import (
    importing,
)

pages = [
    path(ORGANISATION + "uploads/", importing.upload, name="upload"),
    path(ORGANISATION + "uploads/<slug:key>/", importing.reading, name="reading"),
    path(CONTEST + "recount/", importing.recount, name="recount"),
]
