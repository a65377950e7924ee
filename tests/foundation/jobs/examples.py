"""Job functions for tests. A real worker imports them too."""

import os
import time
from pathlib import Path

from foundation.messages import InputError


def write(progress, path, text):
    progress(1, 4)
    with Path(path).open("a") as file:
        file.write(text)


def refuse(progress):
    raise InputError("The cost %(cost)s is negative.", line=7, cost="<b>-5</b>")


def crash(progress):
    raise RuntimeError("a private detail")


def stop(progress):
    raise SystemExit


def hang_the_first_time(progress, path):
    """Appends the worker's process id to the file on every run."""
    first = not Path(path).exists()
    write(progress, path, f"{os.getpid()}\n")
    if first:
        time.sleep(600)
