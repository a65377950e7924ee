"""Readers that need a vote, a building or a folder to read against."""

import io
import json
from contextlib import suppress
from pathlib import Path

import pytest

from cmas_site.backups import archive
from comfort.actions.sensing import Refused, post_readings
from comfort.models import Building
from elections.engine.record.archive import read_archive
from elections.engine.record.checking import check_record
from elections.engine.record.making import sha256
from elections.paper.layout import Layout
from elections.paper.shorthand import read_typed
from elections.paper.table import read_papers
from tests.elections.factories import Vote
from tests.elections.record.votes import download, published
from tests.hostile.awkward import EFFORT, report
from tests.hostile.damage import faults_of, unzipped, zipped
from tests.hostile.site import set_up

pytestmark = pytest.mark.django_db


def assert_withstands(read, valid):
    faults = faults_of(read, valid, 20 * EFFORT)
    assert not faults, report(faults)


def test_a_record():
    """With its manifest made to fit, or nothing past the manifest would be read."""

    def check(data):
        members = read_archive(io.BytesIO(data))
        for name, before in original.items():
            old, new = (sha256(one).encode() for one in (before, members.get(name, b"")))
            members["manifest.json"] = members.get("manifest.json", b"").replace(old, new)
        check_record(members)

    original = unzipped(valid := download(published().contest))
    assert_withstands(check, valid)


def test_paper_ballots():
    layout = Layout(Vote().open().election)
    table = b"Pool,Park,Caf\xc3\xa9,Bench,Spoilt\nx,,,1,\n,,,,yes\n"
    assert_withstands(lambda data: read_papers(layout, data, "box.csv"), table)
    sheet = layout.sheet("")
    assert_withstands(lambda data: read_typed(sheet, data.decode(errors="replace")), b"1 3 4")


def test_readings_from_a_sensor():
    set_up("comfort.buildings")
    building = Building.objects.filter(zones__isnull=False).first()
    reading = {"zone": building.zones.first().key, "at": "2026-01-15T10:00:00Z", "temperature": 21}
    valid = json.dumps({"unit": "C", "readings": [reading | {"humidity": 40}]}).encode()

    def post(body):
        with suppress(Refused):
            post_readings(building, body)

    assert post_readings(building, valid) == 1
    assert_withstands(post, valid)


def test_a_backup(tmp_path):
    members = {archive.DATABASE: b"rows", archive.KEY: b"key", "files/a": b"file"}
    manifest = {
        **{"format": "cmas-backup", "version": archive.VERSION, "demo": False},
        **{"made_at": "2026-01-15T10:00:00Z", "unshuffled_votes": []},
        "sha256": {name: sha256(data) for name, data in members.items()},
    }

    def restore(data):
        (file := Path(tmp_path, "backup.zip")).write_bytes(data)
        archive.unpack(file, archive.read_manifest(file), tmp_path)

    assert_withstands(restore, zipped(members | {archive.MANIFEST: json.dumps(manifest)}))
