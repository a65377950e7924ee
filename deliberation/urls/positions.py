from django.urls import path

from deliberation.urls.places import PUBLIC, ROOM, STAFF
from deliberation.views import merging, positions

MERGED = STAFF + "recommendations/merged/<int:proposal>/"

urlpatterns = [
    path(ROOM + "arguments/", positions.arguments, name="room_arguments"),
    path(ROOM + "ratings/", positions.ratings, name="room_ratings"),
    path(ROOM + "recommendations/", positions.recommendations, name="room_recommendations"),
    path(PUBLIC + "arguments/<int:option>/", positions.ballot_arguments, name="ballot_arguments"),
    path(STAFF + "recommendations/", merging.recommendations, name="recommendations"),
    path(STAFF + "recommendations/merge/", merging.merge, name="merge"),
    path(MERGED, merging.reword, name="reword_merged"),
    path(MERGED + "undo/", merging.undo, name="undo_merged"),
    path(MERGED + "ballot/", merging.onto_ballot, name="onto_ballot"),
]
