"""What `cmas demo` and `cmas serve` do before they serve."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.db import Error, connection
from django.urls import reverse

from cmas_site import folder_locks, joining, server, stopping, working
from cmas_site.data_folder import DataFolder
from foundation.messages import InputError


def start_demo(port: int, data: Path | None) -> None:
    folder = DataFolder.for_demo(data)
    with _holding(folder, "127.0.0.1", port, demo=True) as listener:
        _open_site(folder)
        from cmas_site import demo

        demo.fill()
        stopping.exit_if_asked()
        server.run(listener, folder, demo.greeting(folder.path))


def start_site(host: str, port: int, data: Path | None, url: str, with_workers: bool) -> None:
    folder = DataFolder.for_real_use(data)
    public_url = checked_url(url) if url else ""
    with _holding(folder, host, port, demo=False) as listener:
        public_url = public_url or assumed_url(listener.getsockname()[0])
        os.environ["CMAS_URL"] = public_url
        _open_site(folder)
        _refuse_the_demo()
        from foundation.access.actions import issue_setup_token

        local_url = server.url_of(listener)
        greeting = [f"CMAS is listening at {local_url}/"]
        if public_url.startswith("https:"):
            greeting.append(f"People reach it at {public_url}/ through your HTTPS proxy (--url).")
        elif public_url:
            greeting.append(f"Warning: {public_url}/ sends codes and passwords unencrypted.")
        if token := issue_setup_token():
            link = (public_url or local_url) + reverse("access:set_up", args=[token])
            greeting += ["", "To make the first account, open this one-time link:", f"  {link}", ""]
            if connection.vendor == "postgresql" and folder.database.exists():
                greeting.append("To keep this folder's SQLite site, use `cmas move-to-postgresql`.")
        greeting.append(f"Its data is in {folder.path}. Press Ctrl+C to stop.")
        server.run(listener, folder, greeting, with_workers=with_workers)


def start_workers(data: Path | None, url: str) -> None:
    folder = DataFolder.for_real_use(data)
    if not url:
        raise InputError("Give the site's address with --url or CMAS_URL. Links in mail need it.")
    os.environ["CMAS_URL"] = checked_url(url)
    with _using(folder, demo=False):
        _open_site(folder)
        _refuse_the_demo()
        working.run(folder)


def _refuse_the_demo() -> None:
    from foundation.access.models import User

    if User.objects.filter(email=settings.DEMO_EMAIL).exists():
        raise InputError(
            "This database holds the demo, whose password everybody knows. Use another one."
        )


def checked_url(url: str) -> str:
    """The address as a browser states it in an Origin header."""
    problem = InputError(
        "--url must be like https://vote.example.org, with no path, not %(url)s.", url=url
    )
    try:
        parts = urlsplit(url.lower())
        origin = f"{parts.scheme}://{parts.netloc.encode('idna').decode()}"
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.port == usual_port:
            origin = origin.rpartition(":")[0]
    except (KeyError, ValueError) as error:
        raise problem from error
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise problem
    return origin


def assumed_url(address: str) -> str:
    """Without --url, loopback is plain HTTP and any other address is taken to be behind HTTPS."""
    parsed = ipaddress.ip_address(address)
    if parsed.is_loopback:
        return ""
    if parsed.is_unspecified:
        return f"https://{socket.gethostname().lower()}"
    return f"https://[{parsed}]" if parsed.version == 6 else f"https://{parsed}"


@contextmanager
def _holding(folder: DataFolder, host: str, port: int, *, demo: bool) -> Iterator[socket.socket]:
    """The port, and then the folder once any restore has finished with it."""
    with server.bind(host, port) as listener, _using(folder, demo=demo):
        os.environ["CMAS_LOCAL_URL"] = server.url_of(listener)
        yield listener


@contextmanager
def _using(folder: DataFolder, *, demo: bool) -> Iterator[None]:
    os.umask(0o077)  # Ballots and password hashes are for this account's eyes only.
    folder_locks.wait_for_restore(folder)
    stopping.exit_if_asked()
    folder.claim(demo=demo)
    with folder_locks.using(folder):
        yield


def set_up_django(folder: DataFolder) -> None:
    os.environ["CMAS_DATA"] = str(folder.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "cmas_site.settings"
    django.setup()


def _open_site(folder: DataFolder) -> None:
    set_up_django(folder)
    stopping.exit_if_asked()
    from foundation.live import relay

    relay.of_this_process()  # A malformed REDIS_URL is refused now.
    try:
        connection.ensure_connection()
        joining.join(folder)
    except Error as error:
        raise InputError(
            "Cannot use the database %(name)s: %(cause)s.",
            name=connection.settings_dict["NAME"],
            cause=error,
        ) from error
    stopping.exit_if_asked()
