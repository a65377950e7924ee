"""Work that every test process would otherwise repeat. `dev.py test` runs this module first."""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
CMAS = [sys.executable, "-m", "cmas_site"]


def clean_environment(**extra):
    ours = ("CMAS_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT)} | extra


def source_files():
    packages = [file.parent for file in ROOT.glob("*/__init__.py") if file.parent.name != "tests"]
    return sorted(file for package in packages for file in package.rglob("*.py"))


@cache
def empty_database():
    """An SQLite file to copy, made by the real migrations, and again when they change."""
    inputs = [ROOT / "requirements.txt", ROOT / "cmas_site/settings.py"]
    inputs += [file for file in source_files() if file.parent.name == "migrations"]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
    kept = ROOT / ".pytest_cache" / "databases" / f"{digest}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            migrate = [*CMAS, "manage", "--data", folder, "migrate", "--verbosity=0"]
            subprocess.run(migrate, env=clean_environment(), check=True)
            with closing(sqlite3.connect(Path(folder, "cmas.sqlite3"))) as database:
                database.execute("VACUUM INTO ?", [f"{folder}/whole"])
            Path(folder, "whole").replace(kept)
    return kept


def compile_kernels():
    """Importing a kernel leaves it in numba's cache on disk."""
    for file in source_files():
        if "@compiled(" in file.read_text("utf-8"):
            import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))


if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        migrating = pool.submit(empty_database)
        compile_kernels()
        migrating.result()
