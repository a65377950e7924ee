"""The addresses of the sockets."""

from channels.routing import URLRouter
from django.urls import path, re_path

from cmas_site.responses import Application
from deliberation.live.socket import RoomSocket
from deliberation.urls.places import ROOM
from foundation.live.sockets import NewsSocket, NoSocket

application: Application = URLRouter(
    [
        path("live/<str:token>/", NewsSocket.as_asgi()),
        path(ROOM + "socket/", RoomSocket.as_asgi()),
        re_path("", NoSocket.as_asgi()),
    ]
)
