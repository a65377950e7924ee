#!/usr/bin/env python3
"""Set up .venv if needed, then run one task. Further arguments pass through.

python3 dev.py demo    start the demo site
python3 dev.py test    run the tests
python3 dev.py lint    check style, types, layers and migrations
python3 dev.py bench   run the benchmarks
python3 dev.py set-up  only set up .venv
"""

# This file runs before anything is installed: standard library only, and Python 3.8 syntax.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "requirements.txt"
STAMP = VENV / "cmas-installed"
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
NO_TESTS_SELECTED = 5


def run(*command: object) -> int:
    return subprocess.call([str(part) for part in command], cwd=ROOT)


def side_by_side(
    in_turn: Sequence[Sequence[object]], held_back: Sequence[Sequence[object]]
) -> list[int]:
    """Run the first list one by one, and the second beside it. The second prints last."""

    def quietly(command: Sequence[object]) -> subprocess.CompletedProcess[bytes]:
        words = [str(part) for part in command]
        return subprocess.run(words, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    with ThreadPoolExecutor() as pool:
        others = pool.map(quietly, held_back)
        statuses = [run(*command) for command in in_turn]
        for other in others:
            sys.stdout.buffer.write(other.stdout)
            sys.stdout.flush()
            statuses.append(other.returncode)
    return statuses


def succeeds(*command: object) -> bool:
    try:
        words = [str(part) for part in command]
        return subprocess.run(words, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def is_new_enough(python: object) -> bool:
    return succeeds(python, "-c", "import sys; sys.exit(sys.version_info < (3, 12))")


def interpreters() -> Iterator[object]:
    yield from ("python3.13", sys.executable, "python3.12", "python3.14", "python3", "python")
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    yield from sorted(pyenv.glob("versions/3.1[234]*/bin/python"))


def create_environment() -> None:
    python = next(filter(is_new_enough, interpreters()), None)
    if python is None:
        sys.exit(
            "CMAS needs Python 3.12 or newer, and none was found. Install one from your package "
            "manager or https://www.python.org/downloads/, then run this again."
        )
    print("Creating .venv", flush=True)
    if run(python, "-m", "venv", VENV):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")


def fingerprint() -> str:
    # The path is part of it, because an editable install points at the checkout.
    wanted = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    return hashlib.sha256(wanted).hexdigest()


def set_up() -> None:
    if not os.path.lexists(PYTHON):
        create_environment()
    if not is_new_enough(PYTHON):
        sys.exit(f"{VENV} has no working Python 3.12 or newer. Move it away and run this again.")
    if STAMP.exists() and STAMP.read_text() == fingerprint():
        return
    print("Installing packages into .venv. The first time takes a few minutes.", flush=True)
    if not succeeds(PYTHON, "-m", "pip", "--version") and run(PYTHON, "-m", "ensurepip"):
        sys.exit(
            ".venv has no pip. On Debian or Ubuntu, install python3-venv, and move .venv away."
        )
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if os.environ.get("CI") == "true":
        pip += ("--no-compile",)  # One run imports a small part of what is installed.
    if run(*pip, "--requirement", PINS) or run(*pip, "--no-build-isolation", "--editable", ROOT):
        sys.exit("The install failed; pip's reason is above.")
    STAMP.write_text(fingerprint())


def become(*arguments: str) -> int:
    """Hand this process over to .venv's Python, so that signals reach it directly."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        return subprocess.call(command)
    os.execv(PYTHON, command)


def demo(arguments: list[str]) -> int:
    return become("-m", "cmas_site", "demo", *arguments)


def bench(arguments: list[str]) -> int:
    os.chdir(ROOT)
    return become("-m", "benchmarks", *arguments)


def find_browser() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def processes(count: int) -> tuple[str, ...]:
    """With 0, pytest does the work itself rather than start one process to do it."""
    return (f"--numprocesses={count if count > 1 else 0}",)


def test(arguments: list[str]) -> int:
    pytest = (PYTHON, "-m", "pytest")
    if any(
        word.startswith("tests") and (ROOT / word.split("::")[0]).exists() for word in arguments
    ):
        return run(*pytest, *arguments)
    if status := run(PYTHON, "-m", "tests.prepared"):
        return status
    # Without the last, the long walks would come last, since they have few tests.
    pytest += ("--dist=loadfile", "--no-loadscope-reorder")
    cores = min(os.cpu_count() or 1, 4)
    on_databases = [(*pytest, *processes(cores), *arguments)]
    in_browser, skipped = [], []
    if find_browser():
        in_browser.append((*pytest, *processes(cores // 2), "tests/browser", *arguments))
    else:
        skipped.append("Browser tests SKIPPED: install Chromium, or set CHROMIUM to its path.")
    if succeeds(PYTHON, "-c", "from tests.services import installed; assert installed()"):
        on_databases.append((*pytest, *processes(cores), "--postgresql", *arguments))
    else:
        skipped.append("Tests on PostgreSQL SKIPPED: install PostgreSQL 15 or newer, and Redis.")
    if skipped and os.environ.get("CI") == "true":
        print("CI must not skip these.", *skipped, sep="\n", file=sys.stderr)
        return 1
    # The browser often waits, which leaves the cores to the others.
    statuses = side_by_side(on_databases, in_browser)
    for line in skipped:
        print(line)
    # With -k, it is enough that one of the runs selects something.
    return max((s for s in statuses if s != NO_TESTS_SELECTED), key=abs, default=NO_TESTS_SELECTED)


def lint(arguments: list[str]) -> int:
    checks = {
        "ruff check": (PYTHON, "-m", "ruff", "check", *arguments),
        "ruff format": (PYTHON, "-m", "ruff", "format", "--check"),
        "mypy": (PYTHON, "-m", "mypy"),
        "layers": (PYTHON.with_name("lint-imports"),),
        "migrations": (
            *(PYTHON, "-m", "django", "makemigrations"),
            *("--check", "--dry-run", "--settings=tests.settings"),
        ),
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if run(*command):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    tasks = {"demo": demo, "test": test, "lint": lint, "bench": bench, "set-up": lambda _: 0}
    if not arguments or arguments[0] not in tasks:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    try:
        set_up()
        return tasks[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
