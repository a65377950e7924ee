"""Web processes on loopback, and the CPU that a family of processes has used. Linux only."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Servers:
    ports: list[int]
    pids: list[int]


@contextmanager
def serving(commands: Iterable[list[str]]) -> Iterator[Servers]:
    """Each command is a module with its arguments, and prints its address once it listens."""
    servers = Servers([], [])
    with ExitStack() as stack:
        for command in commands:
            process = stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", *command], stdout=subprocess.PIPE, text=True
                )
            )
            stack.callback(process.terminate)
            assert process.stdout
            if not (address := re.search(r"127\.0\.0\.1:(\d+)/", process.stdout.readline())):
                raise SystemExit(f"{' '.join(command)} did not start")
            servers.ports.append(int(address[1]))
            servers.pids.append(process.pid)
        yield servers


def wait_until_idle(pids: list[int], patience: int = 30) -> None:
    """A worker goes on loading its libraries after the web process has begun to answer."""
    for _second in range(patience):
        before = cpu_seconds(pids)
        time.sleep(1)
        if cpu_seconds(pids) - before < 0.1:
            return


def cpu_seconds(pids: Iterable[int]) -> float:
    """User and system time of these processes and all their descendants, living or ended."""
    parents, ticks = {}, {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            pid = int(file.parent.name)
            parents[pid], ticks[pid] = int(fields[1]), sum(map(int, fields[11:15]))
    family = list(pids)
    for member in family:
        family.extend(pid for pid, parent in parents.items() if parent == member)
    return sum(ticks[pid] for pid in family) / os.sysconf("SC_CLK_TCK")
