"""The yardstick: one URL, no middleware and one INSERT, on the site's own server and database."""

import gc
import secrets
from datetime import UTC, datetime

import django
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path


def insert(request: HttpRequest) -> HttpResponse:
    from django.contrib.sessions.models import Session  # Like a ballot: a random key and a text.

    Session.objects.create(
        session_key=secrets.token_hex(16),
        session_data=request.POST["text"],
        expire_date=datetime(2100, 1, 1, tzinfo=UTC),
    )
    return HttpResponse("ok", headers={"Content-Length": "2"})


urlpatterns = [path("", insert)]

if __name__ == "__main__":
    from cmas_site import server
    from cmas_site.data_folder import DataFolder

    gc.set_threshold(50_000)  # As the `cmas` command does.
    settings.MIDDLEWARE, settings.ROOT_URLCONF = [], __name__
    django.setup()
    listener = server.bind("127.0.0.1", 0)
    greeting = [f"Listening at {server.url_of(listener)}/"]
    server.run(listener, DataFolder.for_real_use(), greeting, with_workers=False)
