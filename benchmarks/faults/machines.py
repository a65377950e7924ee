"""The processes and the disk that the faults happen to. Linux only."""

import errno
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.load.client import HOST
from tests.prepared import CMAS, clean_environment
from tests.site_process import fetch, wait_for

DISK_MEGABYTES = 400


class Process:
    """A `cmas` command that starts again when it is killed, as under systemd."""

    def __init__(self, arguments: list[str], environment: dict[str, str], log: Path) -> None:
        self._command, self._environment, self._log = [*CMAS, *arguments], environment, log
        self.start()

    def start(self) -> None:
        with self._log.open("a") as log:
            self.running = subprocess.Popen(
                self._command, env=clean_environment(**self._environment), stdout=log, stderr=log
            )

    def wait_until_serving(self, port: int) -> None:
        self._wait_for(lambda: _is_ready(port))

    def wait_until_working(self) -> None:
        self._wait_for(self.workers)

    def _wait_for(self, condition: Callable[[], object]) -> None:
        wait_for(lambda: condition() or self.running.poll() is not None, 180)
        if self.running.poll() is not None:
            raise RuntimeError(f"A process has ended:\n{self._log.read_text()[-2000:]}")

    def workers(self) -> list[int]:
        found = []
        for children in Path(f"/proc/{self.running.pid}/task").glob("*/children"):
            with suppress(FileNotFoundError):  # That thread has just ended.
                found += map(int, children.read_text().split())
        return found

    def kill_and_start(self) -> None:
        self.running.kill()
        self.running.wait()
        self.start()

    def kill_workers(self) -> None:
        for worker in wait_for(self.workers):
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)

    def stop(self) -> None:
        self.running.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.running.wait(30)
        self.running.kill()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _is_ready(port: int) -> bool:
    try:
        fetch(f"http://{HOST}:{port}/healthz", timeout=30).close()
    except OSError:
        return False
    return True


@contextmanager
def small_disk(path: Path) -> Iterator[Path]:
    """A file system of its own, where we may mount one. Otherwise it is a plain folder."""
    path.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m,mode=755", "tmpfs", str(path)]
    subprocess.run(mount, capture_output=True)
    try:
        yield path
    finally:
        if path.is_mount():
            subprocess.run(["umount", "--lazy", str(path)], check=True)


@contextmanager
def full(disk: Path) -> Iterator[None]:
    """Takes every free byte, and any that comes free meanwhile."""
    assert disk.is_mount(), "Only our own small disk is ever filled."
    filler, done = disk / "filler", threading.Event()

    def fill() -> None:
        with filler.open("ab", buffering=0) as file:
            while not done.is_set():
                try:
                    file.write(bytes(2**20))
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise
                    time.sleep(0.02)

    (thread := threading.Thread(target=fill)).start()
    try:
        wait_for(lambda: not os.statvfs(disk).f_bavail)
        yield
    finally:
        done.set()
        thread.join()
        filler.unlink()
