from django.urls import path

from deliberation.urls.places import ROOM
from deliberation.views import rooms

urlpatterns = [
    path(ROOM, rooms.room, name="room"),
    path(ROOM + "news/", rooms.poll, name="room_news"),
    path(ROOM + "turns/", rooms.take_turns, name="room_turns"),
]
