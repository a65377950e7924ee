import hashlib
import json
import os
import re
import subprocess
import sys
import zipfile
from functools import cache

import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from cmas_site.cli import app
from elections import downloads
from elections.actions.record import start_record
from elections.engine.record import archive
from elections.engine.record.checking import check_record
from elections.engine.record.documents import Difference
from foundation.messages import InputError
from tests.elections.factories import Vote
from tests.elections.record.votes import (
    cast,
    download,
    published,
    unzipped,
    uploaded,
    with_district_and_motion,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]

ROW = rb"(?m)^[0-9a-f]{64};.*\n"


@cache
def one_record():
    return download(published().contest)


@pytest.fixture
def members():
    return unzipped(one_record())


@pytest.fixture
def verify(tmp_path):
    def verify(record, *flags, typed=None):
        path = tmp_path / "record.zip"
        if isinstance(record, bytes):
            path.write_bytes(record)
        else:
            with zipfile.ZipFile(path, "w") as packed:
                for name, data in record.items() if isinstance(record, dict) else record:
                    packed.writestr(name, data)
        done = CliRunner().invoke(app, ["verify", str(path), *flags], input=typed)
        assert done.exception is None or isinstance(done.exception, SystemExit)
        return done

    return verify


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def redigested(members, *, result_too=False):
    """As a forger would: each old digest replaced by that of the changed member."""
    members, stated = dict(members), json.loads(members["manifest.json"])["sha256"]
    for holder in ("result.json",) * result_too + ("manifest.json",):
        for name, old in stated.items():
            members[holder] = members[holder].replace(old.encode(), sha256(members[name]).encode())
    return members


def changed(members, name, pattern, replacement):
    data = re.sub(pattern, replacement, members[name], count=1)
    assert data != members[name]
    return members | {name: data}


def test_a_record_agrees_and_its_digest_is_on_the_results_page(verify):
    vote = published()
    record = download(vote.contest)
    assert sha256(record) in Client().get(vote.url("results")).text
    done = verify(record, "--json", "--sha256", sha256(record).upper())
    report = json.loads(done.stdout)
    assert (done.exit_code, report["agrees"], report["voters"]) == (0, True, 7)
    assert report["winners"] == list(vote.contest.results.get(official=True).count.winners)
    assert [name for name in unzipped(record) if name.endswith(".pb")] == ["ballots.pb"]


def test_verifying_loads_no_django(tmp_path):
    (tmp_path / "r.zip").write_bytes(download(published().contest))
    script = "import sys; sys.modules['django'] = None; from cmas_site.cli import main; main()"
    command = [sys.executable, "-c", script, "verify", tmp_path / "r.zip"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ)
    assert (done.returncode, done.stderr) == (0, "")
    assert "agrees with a new count of its 7 ballots" in done.stdout


def test_a_record_made_again_has_the_same_bytes():
    vote = published()
    first = download(vote.contest)
    downloads.discard(vote.election)
    start_record(vote.election)
    assert download(vote.contest) == first


FORGERIES = {
    "changed ballot": ("ballots.pb", rb";Caf\xc3\xa9\n", b";Park\n"),
    "added ballot": ("ballots.pb", rb"\Z", b"f" * 64 + b";Park\n"),
    "added blank ballot": ("ballots.pb", rb"\Z", b"f" * 64 + b";\n"),
    "removed ballot": ("ballots.pb", ROW, b""),
    "duplicated ballot": ("ballots.pb", ROW, rb"\g<0>\g<0>"),
    "duplicated tracker": ("ballots.pb", rb"([0-9a-f]{64})(;.*\n)[0-9a-f]{64}", rb"\1\2\1"),
    "removed tracker": ("ballots.pb", rb"[0-9a-f]{64};", b";"),
    "cost in the ballots": ("ballots.pb", rb"Pool;60", b"Pool;59"),
    "name in the ballots": ("ballots.pb", rb";Pool;(\d)\n", rb";Spa;\1\n"),
    "budget in the ballots": ("ballots.pb", rb"budget;100", b"budget;101"),
    "winner in the ballots": ("ballots.pb", rb";1\n", b";0\n"),
    "cost": ("settings.json", rb'"cost": "60"', b'"cost": "59"'),
    "endless cost": ("settings.json", rb'"cost": "60"', b'"cost": "1e999999999"'),
    "name": ("settings.json", rb'"title": "Pool"', b'"title": "Spa"'),
    "budget": ("settings.json", rb'"budget": "100"', b'"budget": "101"'),
    "rule": ("settings.json", rb'"rule": "mes"', b'"rule": "greedy"'),
    "seed": ("settings.json", rb'"seed": "', b'"seed": "0'),
    "withdrawal": ("settings.json", rb'"withdrawn": \[\]', b'"withdrawn": ["Park"]'),
    "sealed cost": ("opening.json", rb'"cost": "60"', b'"cost": "59"'),
    "step": ("steps.json", rb'"left": "', b'"left": "1'),
    "winners": ("result.json", rb'"winners": \[', b'"winners": ["Park", '),
    "total": ("result.json", rb'"Pool": 4', b'"Pool": 5'),
    "second count": ("second_count.json", rb"true", b"false"),
    "turnout": ("turnout.json", rb'"voted_online": 7', b'"voted_online": 6'),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_caught_whether_or_not_its_digests_are_worked_out_again(
    members, verify, forgery
):
    forged = changed(members, *FORGERIES[forgery])
    for record in (forged, redigested(forged), redigested(forged, result_too=True)):
        done = verify(record)
        assert done.exit_code == 1
        assert "First difference" in done.stdout


def test_the_first_difference_names_the_place_and_both_values(members, verify):
    done = verify(redigested(changed(members, *FORGERIES["changed ballot"])), "--json")
    assert json.loads(done.stdout)["difference"] == (
        "The result gives 2 for “votes.Café”, but counting again gives 1."
    )


def test_a_changed_tracker_in_a_wholly_remade_record_takes_the_published_digest(verify):
    record = download(published().contest)
    forged = changed(unzipped(record), "ballots.pb", rb"[0-9a-f]{64};", b"0" * 64 + b";")
    assert verify(forged).exit_code == verify(redigested(forged)).exit_code == 1
    remade = redigested(forged, result_too=True)
    assert verify(remade).exit_code == 0
    assert verify(remade, "--sha256", sha256(record)).exit_code == 1


@pytest.mark.parametrize("name", archive.MEMBERS)
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(place=st.integers(0, 10**6), bit=st.integers(0, 7))
def test_no_bit_of_any_member_can_be_flipped(members, name, place, bit):
    data = bytearray(members[name])
    data[place % len(data)] ^= 1 << bit
    forged = members | {name: bytes(data)}
    with pytest.raises(InputError if name == "manifest.json" else Difference):
        check_record(forged)
    if name != "manifest.json":
        with pytest.raises(Difference):
            check_record(redigested(forged))


def test_a_record_that_was_unpacked_and_packed_again_still_agrees(members, verify):
    assert verify(dict(sorted(members.items()))).exit_code == 0
    in_a_folder = {f"record/{name}": data for name, data in members.items()}
    assert verify({"record/": b"", "__MACOSX/record/._log.json": b"x"} | in_a_folder).exit_code == 0


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_duplicate_extra_missing_and_oversized_members_are_refused(members, verify, monkeypatch):
    assert "twice" in verify([*members.items(), ("ballots.pb", members["ballots.pb"])]).stdout
    for extra in ("winners.txt", "other/ballots.pb"):
        assert "does not belong" in verify(members | {extra: b"Park"}).stdout
    for name in members:
        assert verify({key: data for key, data in members.items() if key != name}).exit_code == 1
    monkeypatch.setattr(archive, "MAX_BALLOT_BYTES", 100)
    done = verify(members)
    assert (done.exit_code, "larger than" in done.stderr) == (2, True)


def test_what_is_no_record_ends_with_status_2(members, verify):
    newer = changed(members, "manifest.json", rb'"version": 1', b'"version": 2')
    for record in (b"", b"META\n", {"photo.jpg": b"x"}, newer):
        done = verify(record)
        assert (done.exit_code, done.stdout, "record.zip" in done.stderr) == (2, "", True)
    assert verify(members, "--sha256", "abc").exit_code == 2
    assert CliRunner().invoke(app, ["verify", "absent.zip"]).exit_code == 2


def test_a_motions_verdict_is_counted_again(verify):
    members = unzipped(download(with_district_and_motion().parts[2]))
    assert "outcome: carried" in verify(members).stdout
    for forgery in (
        ("result.json", rb'"carried"', b'"not-carried"'),
        ("settings.json", rb'"quorum": 0', b'"quorum": 11'),
    ):
        forged = changed(members, *forgery)
        assert verify(forged).exit_code == 1
        assert verify(redigested(forged, result_too=True)).exit_code == 1


def test_records_of_one_vote_cannot_be_joined_but_a_voter_finds_each_part(verify):
    vote = with_district_and_motion()
    records = [download(contest) for contest in vote.parts]
    texts = [b"".join(unzipped(record).values()).decode() for record in records]
    trackers = [re.findall(r"(?m)^([0-9a-f]{64});", text) for text in texts]
    assert [len(found) for found in trackers] == [10, 8, 10]
    assert all(found == sorted(found) for found in trackers)
    assert len(set().union(*trackers)) == 28
    keys = vote.election.ballots.values_list("tracker", flat=True)
    assert not any(key in text for key in keys for text in texts)

    key = sha256(vote.receipts[0].replace("-", "").encode())
    page = Client().post(vote.url("find_ballot"), {"receipt": vote.receipts[0]}).text
    assert key not in page
    for contest, record, choice in zip(vote.parts, records, ("Pool", "Lamp", "for"), strict=True):
        report = json.loads(verify(record, "--receipt", "--json", typed=vote.receipts[0]).stdout)
        assert report["tracker"] == sha256(f"{key}:{contest.pk}".encode())
        assert report["ballot"] == {choice: 1}
        assert report["tracker"] in page
    assert verify(records[1], "--receipt", typed=vote.receipts[9]).exit_code == 1
    assert "No ballot has" in Client().post(vote.url("find_ballot"), {"receipt": "1" * 24}).text


def test_an_uploads_record_agrees_and_holds_nothing_about_its_voters(verify):
    record = download(uploaded())
    assert verify(record).exit_code == 0
    assert unzipped(record)["ballots.pb"].endswith(b"voter_id;vote\n1;1\n2;1,2\n3;1,3\n4;2\n")


AWKWARD = {"a;b": 10, 'say "x"': 20, "1,5": 30, "VOTES": 40, "None": 5, "%41 z": 7}
CENTS = {"Pool": "33.33", "Park": "33.34", "Café": "33.335"}


@pytest.mark.parametrize(
    ("options", "ballots"),
    [
        ({}, []),
        ({"seats": 2}, []),
        ({"seats": 3, "rule": "pav"}, [{"Pool": 1}]),
        ({"seats": 1, "rule": "pav"}, [{"Pool": 1}, {"Park": 1}]),
        ({"seats": 2, "rule": "mes"}, [{"Pool": 1}, {"Park": 1}, {"Café": 1}]),
        ({"options": {"A": 60, "B": 60}, "rule": "greedy"}, [{"A": 1}, {"B": 1}]),
        ({"options": CENTS}, [dict.fromkeys(CENTS, 1), {"Pool": 1}]),
        ({"options": AWKWARD}, [dict.fromkeys(AWKWARD, 1), {"VOTES": 1}]),
        ({"kind": "points"}, [{"Pool": 7, "Park": 3}, {"Café": 10}]),
        ({"kind": "ranked", "rule": "greedy"}, [{"Pool": 4, "Park": 3}, {"Café": 4}]),
        ({"exclusive": [["Pool", "Park"]], "min_choices": 0}, [{"Pool": 1, "Park": 1}, {}]),
    ],
)
def test_tiny_empty_tied_and_odd_votes_are_published_with_a_record_that_agrees(
    verify, options, ballots
):
    vote = Vote(**options).open()
    for marks in ballots:
        cast(vote, {vote.contest: marks})
    done = verify(download(vote.close().publish().contest))
    assert done.exit_code == 0, done.output
