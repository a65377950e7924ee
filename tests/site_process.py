"""A real `cmas demo` or `cmas serve` process on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
CMAS = [sys.executable, "-m", "cmas_site"]
fetch = build_opener(ProxyHandler({})).open


def clean_environment(**extra):
    ours = ("CMAS_", "DJANGO_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT)} | extra


def cmas(*arguments, **environment):
    return subprocess.run(
        [*CMAS, *map(str, arguments)],
        env=clean_environment(**environment),
        capture_output=True,
        text=True,
        timeout=120,
    )


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}"
        time.sleep(0.1)
    return result


@dataclass
class Site:
    process: subprocess.Popen
    data: Path
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        return re.search(r"http://127\.0\.0\.1:\d+", self.output)[0]

    @property
    def email(self):
        return re.search(r"Email: +(\S+)", self.output)[1]

    @property
    def password(self):
        return re.search(r"Password: +(\S+)", self.output)[1]

    @property
    def setup_link(self):
        return re.search(r"\S+/set-up/\S+", self.output)[0]

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)


@contextmanager
def running_site(command, data, *arguments, **environment):
    log = data.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            [*CMAS, command, "--port", "0", "--data", str(data), *arguments],
            env=clean_environment(**environment),
            stdout=output,
            stderr=output,
        )
    site = Site(process, data, log)
    try:
        wait_for(lambda: "Ctrl+C" in site.output or process.poll() is not None)
        assert process.poll() is None, site.output
        fetch(f"{site.url}/healthz", timeout=30).close()
        yield site
    finally:
        try:
            site.stop()
        finally:
            process.kill()
