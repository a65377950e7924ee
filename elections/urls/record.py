from django.urls import path

from elections.urls.places import CONTEST, ORGANISATION, PUBLIC, VOTE
from elections.views import api, downloads, importing, record, verifying

PUBLIC_CONTEST = PUBLIC + "contests/<int:contest>/"
API = "api/v1/votes/"

pages = [
    path(ORGANISATION + "uploads/", importing.upload, name="upload"),
    path(ORGANISATION + "uploads/<slug:key>/", importing.reading, name="reading"),
    path(CONTEST + "recount/", importing.recount, name="recount"),
    path(VOTE + "second-count/", verifying.status, name="verifying"),
    path(VOTE + "second-count/again/", verifying.again, name="verify_again"),
    path(VOTE + "files/", downloads.private_files, name="private_files"),
    path(VOTE + "place/", downloads.place, name="place"),
    path(CONTEST + "files/<str:name>", downloads.private_file, name="private_file"),
    path(PUBLIC + "opening.json", record.opening, name="opening"),
    path(PUBLIC + "find/", record.find_ballot, name="find_ballot"),
    path(PUBLIC + "files/", downloads.public_files, name="files"),
    path(PUBLIC_CONTEST + "files/<str:name>", downloads.public_file, name="file"),
    path(PUBLIC_CONTEST + "embed/", record.embed, name="embed"),
    path(API, api.votes, name="api_votes"),
    path(API + "<slug:key>/", api.vote, name="api_vote"),
    path(API + "<slug:key>/turnout/", api.turnout, name="api_turnout"),
    path(API + "<slug:key>/results/", api.results, name="api_results"),
]
