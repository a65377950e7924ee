from django.urls import path

from elections.urls.places import CONTEST, ORGANISATION, PUBLIC, VOTE
from elections.views import (
    importing,
    record,
    verifying,
)

pages = [
    path(ORGANISATION + "uploads/", importing.upload, name="upload"),
    path(ORGANISATION + "uploads/<slug:key>/", importing.reading, name="reading"),
    path(CONTEST + "recount/", importing.recount, name="recount"),
    path(PUBLIC + "opening.json", record.opening, name="opening"),
    path(VOTE + "second-count/", verifying.status, name="verifying"),
    path(VOTE + "second-count/again/", verifying.again, name="verify_again"),
]
