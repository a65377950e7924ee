"""Serve the pages."""

import errno
import os
import signal
import socket
import sys
import threading
import time
from contextlib import nullcontext, suppress
from typing import Any, NoReturn

import uvicorn
from django.conf import settings
from django.db import connections

from cmas_site import folder_locks, workers
from cmas_site.data_folder import DataFolder
from foundation.messages import InputError

_KEPT_LISTENER = "CMAS_KEPT_LISTENER"
_OPEN_FILES = 20_000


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
    web = uvicorn.Server(config)
    told_to_stop = threading.Event()

    def stop(*signal_and_frame: Any) -> None:
        told_to_stop.set()
        web.handle_exit(*signal_and_frame)

    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        # uvicorn raises the signal again once it has stopped, which must not end us yet.
        signal.signal(stop_signal, stop)
    connections.close_all()
    listener.listen(config.backlog)
    paused = threading.Event()
    threading.Thread(target=_yield_to_restore, args=[web, folder, paused], daemon=True).start()
    hear_other_processes()
    with workers.supervised() if with_workers else nullcontext():
        print("\n".join(greeting), flush=True)
        web.run([listener.dup()])  # uvicorn closes the one it is given.
    if paused.is_set() and not told_to_stop.is_set():
        print("Paused for a restore. Visitors wait until it is done.", flush=True)
        _start_again(listener)


def _yield_to_restore(web: uvicorn.Server, folder: DataFolder, paused: threading.Event) -> None:
    while not web.should_exit:
        if folder_locks.restore_is_waiting(folder):
            paused.set()
            web.should_exit = True
        time.sleep(0.25)


def _start_again(listener: socket.socket) -> NoReturn:
    """Become a new process, with no old key, cache or connection. Visitors queue at the port.

    This is also what lets go of the folder, so nothing of ours is open when it is restored.
    """
    listener.set_inheritable(True)
    os.environ[_KEPT_LISTENER] = str(listener.fileno())
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
