"""`first.zip` is a backup by the first version: its database, its key and its files."""

import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.prepared import clean_environment
from tests.site_process import cmas

BACKUP = Path(__file__).with_name("first.zip")


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first") / "data"
    result = cmas("restore", BACKUP, "--data", folder)
    assert result.returncode == 0, result.stderr
    return folder


def test_every_stored_value_survives_the_migrations(migrated, tmp_path):
    with zipfile.ZipFile(BACKUP) as backup:
        first = backup.extract("cmas.sqlite3", tmp_path)
    with closing(sqlite3.connect(migrated / "cmas.sqlite3")) as database:
        database.execute("ATTACH ? AS first", [first])
        assert database.execute("SELECT count(*) FROM first.elections_ballot").fetchone() == (9,)
        tables = "SELECT name FROM first.sqlite_master WHERE type = 'table' AND name != ?"
        for (table,) in database.execute(tables, ["sqlite_sequence"]).fetchall():
            columns = database.execute("SELECT name FROM pragma_table_info(?, 'first')", [table])
            select = "SELECT " + ", ".join(f"`{name}`" for (name,) in columns)
            lost = f"{select} FROM first.{table} EXCEPT {select} FROM main.{table}"
            assert database.execute(lost).fetchall() == [], table


def test_codes_receipts_results_records_passwords_and_queued_jobs_still_work(migrated, tmp_path):
    copy = shutil.copytree(migrated, tmp_path / "data")
    command = [sys.executable, "-m", "tests.stored_format.using", copy]
    result = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
