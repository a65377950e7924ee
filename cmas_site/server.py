"""Serve the pages."""

import asyncio
import errno
import os
import socket
import sys
import threading
import time
from contextlib import nullcontext, suppress

import uvicorn
from django.conf import settings
from django.db import connections

from cmas_site import folder_locks, stopping, workers
from cmas_site.data_folder import DataFolder
from foundation.messages import InputError

_KEPT_LISTENER = "CMAS_KEPT_LISTENER"
_OPEN_FILES = 20_000
_FIRST_REQUEST_SECONDS = 3


def bind(host: str, port: int) -> socket.socket:
    """Take the port first, so that a busy one is reported before anything is changed."""
    if kept := os.environ.pop(_KEPT_LISTENER, ""):
        listener = socket.socket(fileno=int(kept))
        listener.set_inheritable(False)
        return listener
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
        family, kind, protocol, _, address = min(found, key=lambda entry: entry[0])
        listener = socket.socket(family, kind, protocol)
        if sys.platform != "win32":  # There the option would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                "Port %(port)s is already in use. Choose another with --port.", port=port
            ) from error
        raise InputError(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s.",
            host=host,
            port=port,
            cause=getattr(error, "strerror", error),
        ) from error
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_connections() -> None:
    """Each socket is an open file, and a process usually starts with a limit of 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):  # macOS may allow fewer than it says.
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run(
    listener: socket.socket, folder: DataFolder, greeting: list[str], *, with_workers: bool = True
) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand and stop the workers."""
    from foundation.live.news import hear_other_processes
    from foundation.live.sockets import LARGEST_FRAME

    allow_many_connections()
    config = uvicorn.Config(
        "cmas_site.asgi:create_application",
        factory=True,
        # A line for each request would tie an address and a time to a ballot.
        access_log=False,
        log_config=None,
        lifespan="off",
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=10,
        ws="websockets-sansio",
        ws_max_size=LARGEST_FRAME,
        # Frames are small, and a compressor for each socket is not.
        ws_per_message_deflate=False,
    )
    config.load()
    web = _Server(config)
    connections.close_all()
    listener.listen(config.backlog)
    threading.Thread(target=web.watch, args=[folder], daemon=True).start()
    hear_other_processes()
    with workers.supervised() if with_workers else nullcontext():
        print("\n".join(greeting), flush=True)
        # uvicorn closes the socket it is given, and passes on any signal once it has stopped.
        web.run([listener.dup()])
    if web.is_pausing and not stopping.is_asked():
        print("Paused for a restore. Visitors wait until it is done.", flush=True)
        listener.set_inheritable(True)  # They queue at the port.
        os.environ[_KEPT_LISTENER] = str(listener.fileno())
        stopping.start_again()


class _Server(uvicorn.Server):
    is_pausing = False

    def watch(self, folder: DataFolder) -> None:
        """For a restore, and for a signal that came before uvicorn listened for them."""
        while not self.should_exit:
            self.is_pausing = folder_locks.restore_is_waiting(folder)
            if self.is_pausing or stopping.is_asked():
                self.should_exit = True
            time.sleep(0.25)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn would hang up on a visitor who has connected and is about to ask."""
        if self.is_pausing:
            for server in self.servers:
                server.close()
            deadline = time.monotonic() + _FIRST_REQUEST_SECONDS
            await asyncio.sleep(0.05)  # The last ones accepted become connections.
            while self._has_newcomers() and time.monotonic() < deadline:
                await asyncio.sleep(0.05)
        await super().shutdown(sockets)

    def _has_newcomers(self) -> bool:
        return any(getattr(each, "cycle", True) is None for each in self.server_state.connections)
