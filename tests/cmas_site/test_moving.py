"""One site goes from SQLite to PostgreSQL, into a backup, and back."""

import json
import sqlite3
import zipfile
from contextlib import closing

import psycopg
import pytest

from tests.services import new_database
from tests.site_process import cmas, fetch, prepare, running_site, succeed

pytestmark = pytest.mark.postgresql_only

FILL = """
from foundation.access.models import Organisation
from foundation.files.actions import store
from foundation.jobs.models import Job
from tests.elections.factories import Vote
vote = Vote(codes=30).open().cast(*["Pool Café", "Park"] * 10)
store(vote.organisation, "note", "n.txt", lambda file: file.write(b"kept"), permission=None)
Job.objects.create(title="tab\\t\\\\N ż", state="done", arguments={"z": 1e20, "a": None})
Organisation.objects.create(pk=900, slug="gone", name="Gone").delete()
"""


def refusal(*arguments, **variables):
    result = cmas(*arguments, **variables)
    assert result.returncode == 2, result.stderr
    return result.stderr


def sqlite(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def everything(file):
    """Without the two tables that say how a database was set up."""
    tables = {name for (name,) in sqlite(file, "SELECT name FROM sqlite_master WHERE type='table'")}
    tables -= {"django_migrations", "files_pairing", "sqlite_sequence"}
    return {table: sorted(sqlite(file, _by_name(file, table)), key=repr) for table in tables}


def _by_name(file, table):
    """A migration that alters a column moves it."""
    names = sqlite(file, f"SELECT name FROM pragma_table_info('{table}') ORDER BY name")
    return "SELECT " + ", ".join(f"`{name}`" for (name,) in names) + f" FROM {table}"


def test_a_site_moves_whole_and_its_backup_restores(tmp_path):
    data, file, url = tmp_path / "data", tmp_path / "site.backup", new_database()
    old, there = data / "cmas.sqlite3", {"DATABASE_URL": url}
    move = ("move-to-postgresql", "--data", data, "--json")

    def postgresql(statement):
        with psycopg.connect(url) as database:
            return database.execute(statement).fetchall()

    prepare(data, demo=False)
    succeed("manage", "--data", data, "shell", "-v0", "-c", FILL)
    sqlite(old, "INSERT INTO live_topic VALUES ('nul' || char(0), 1)")
    assert "of live_topic" in refusal(*move, **there)
    assert postgresql("SELECT count(*) FROM elections_ballot") == [(0,)]
    sqlite(old, "DELETE FROM live_topic WHERE stamp = 1")

    assert json.loads(succeed(*move, **there))["rows"]["elections_ballot"] == 20
    assert postgresql("SELECT nextval('access_organisation_id_seq')") == [(901,)]
    assert "moved already" in refusal(*move, **there)
    assert "Set DATABASE_URL" in refusal("backup", file, "--data", data)

    with running_site("serve", data, "--no-workers", **there) as site:
        assert "Town budget" in succeed("backup", file, "--data", data, **there)
        with zipfile.ZipFile(file) as archive:
            copy = archive.extract("cmas.sqlite3", tmp_path / "unpacked")
        assert everything(copy) == everything(old)
        trackers = sqlite(copy, "SELECT tracker FROM elections_ballot ORDER BY rowid")
        assert trackers == sorted(trackers)

        postgresql("DELETE FROM elections_ballot RETURNING 1")
        (stored,) = (data / "files/stored").iterdir()
        stored.unlink()
        replaced = json.loads(succeed("restore", file, "--data", data, "--json", **there))
        assert fetch(f"{site.url}/healthz", timeout=60).status == 200
    assert postgresql("SELECT tracker FROM elections_ballot ORDER BY 1") == trackers
    assert stored.read_bytes() == b"kept"
    kept = everything(f"{replaced['replaced']}/cmas.sqlite3")
    assert (len(kept["elections_ballot"]), len(kept["elections_voter"])) == (0, 30)
