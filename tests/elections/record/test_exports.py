import csv
import io
import json
from fractions import Fraction

import pytest
from django.test import Client
from pabulib.checker import Checker
from pabutools.election import Cost_Sat
from pabutools.election.pabulib import parse_pabulib_from_string
from pabutools.rules import greedy_utilitarian_welfare, method_of_equal_shares
from python_calamine import CalamineWorkbook

from elections.actions import record
from elections.actions.importing import recount_upload
from elections.actions.interventions import annul_election
from elections.engine.counting import count
from elections.engine.exports import NAMES
from elections.engine.formats import read_election
from elections.templatetags.elections import manage_url
from foundation.files.models import StoredFile
from tests.elections.factories import PABULIB, Vote
from tests.elections.record.votes import (
    BALLOTS,
    cast,
    download,
    file_url,
    published,
    unzipped,
    uploaded,
    with_district_and_motion,
)
from tests.foundation.access.factories import make_member

pytestmark = pytest.mark.django_db


def rows(contest, name):
    data = download(contest, name)
    if name.endswith(".csv"):
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(data))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )


def checker_errors(data):
    return Checker().process_files([data.decode()])[1]["results"]["errors"]


def test_each_format_holds_the_result_and_every_ballot():
    contest = published(rule="greedy").contest
    assert rows(contest, "results.csv")[1:3] == [
        ["Pool", "Pool", "60", "4", "4", "1", "1"],
        ["Park", "Park", "40", "3", "3", "1", "2"],
    ]
    assert rows(contest, "results.xlsx")[3] == ["Café", "Café", 30, 2, 2, 0, ""]
    assert json.loads(download(contest, "options.json"))["rows"][0]["cost"] == "60"
    expected = sorted(ballot.split() for ballot in BALLOTS)
    for name in ("ballots.csv", "ballots.xlsx"):
        assert sorted(row[1].split(", ") for row in rows(contest, name)[1:]) == expected
    ballots = json.loads(download(contest, "ballots.json"))["rows"]
    assert sorted(ballot["choices"] for ballot in ballots) == expected
    assert [ballot["ballot"] for ballot in ballots] == [1, 2, 3, 4, 5, 6, 7]


def test_a_title_like_a_formula_stays_text():
    contest = published("=1+1", options={"=1+1": 60, "@x": 50}).contest
    for table, cell in (("results", 1), ("options", 1), ("ballots", 1)):
        assert rows(contest, f"{table}.csv")[1][cell] == "'=1+1"
        assert rows(contest, f"{table}.xlsx")[1][cell] == "=1+1"


def test_files_are_for_nobody_before_closing_then_for_staff_then_for_all(vote):
    staff, private = vote.staff(), manage_url("private_file", vote.contest, "ballots.csv")

    def statuses():
        staff.post(vote.manage("private_files"))
        public = file_url(vote.contest, "ballots.csv")
        return staff.get(private).status_code, Client().get(public).status_code

    vote.open().cast(*BALLOTS)
    assert (statuses(), StoredFile.objects.count()) == ((302, 404), 0)
    vote.close()
    assert statuses() == (200, 404)
    vote.publish()
    assert statuses() == (200, 200)
    assert 'data-label="Rows">7<' in Client().get(vote.url("files")).text
    annul_election(vote.election, vote.organiser, "A court said so.")
    assert (statuses(), StoredFile.objects.count()) == ((302, 404), 0)


def test_a_file_that_fails_half_way_is_not_offered_and_can_be_made_again(monkeypatch):
    def half(name, counted, file):
        file.write(b"id,")
        raise OSError("The disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(record, "write_export", half)
        vote = published()
    assert Client().get(file_url(vote.contest, "results.csv")).status_code == 404
    assert "This did not work" in vote.staff().get(vote.manage("private_files")).text
    vote.staff().post(vote.manage("private_files"))
    assert len(rows(vote.contest, "results.csv")) == 5


def test_files_of_an_upload_go_when_it_is_counted_another_way_or_deleted():
    contest = uploaded(publish=False)
    organiser = make_member(contest.election.organisation)
    for remove in (lambda: recount_upload(contest, organiser, "mes"), contest.election.delete):
        record.ask_for_files(contest.election, organiser)
        assert StoredFile.objects.count() == len(NAMES)
        remove()
        assert StoredFile.objects.count() == 0


def test_no_export_of_an_upload_describes_its_voters():
    people = "".join(f"v-88{n};1;34;Harbour {n % 2}\n" for n in range(12))
    head = PABULIB.replace("num_votes;4", "num_votes;12").partition("voter_id")[0]
    contest = uploaded(f"{head}voter_id;vote;age;district\n{people}")
    assert contest.homes.exists()
    for name in NAMES:
        text = (
            str(rows(contest, name)) if name.endswith("xlsx") else download(contest, name).decode()
        )
        assert "Harbour" not in text
        assert "v-88" not in text


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rule": "greedy"},
        {"rule": "greedy", "min_support": 3},
        {"rule": "greedy", "budget": Fraction(1000)},
        {"rule": "greedy", "budget": Fraction(110), "dearer_first": True},
        {"rule": "greedy", "exclusive": [["Pool", "Park"]]},
        {"rule": "phragmen", "kind": "knapsack", "max_choices": 9},
        {"completion": "add1"},
        {"completion": "add1", "budget": Fraction(1000)},
        {"completion": "none"},
        {"kind": "points"},
        {"kind": "ranked"},
        {"seats": 2},
    ],
)
def test_pabulib_files_pass_pabulibs_checker_and_count_to_the_same_winners(settings):
    vote = Vote(**settings).open()
    top = 4 if settings.get("kind") in ("points", "ranked") else 0
    for ballot in BALLOTS:
        marks = {name: top - place if top else 1 for place, name in enumerate(ballot.split())}
        cast(vote, {vote.contest: marks})
    contest = vote.close().publish().contest
    data = download(contest, "election.pb")
    assert checker_errors(data) == checker_errors(unzipped(download(contest))["ballots.pb"]) == {}
    winners = set(contest.results.get(official=True).count.winners)
    again = read_election(data, "election.pb")
    assert set(count(again.profile, again.method).winners) == winners
    instance, profile = parse_pabulib_from_string(data.decode())
    assert {p.name for p in instance if instance.project_meta[p]["selected"] == "1"} == winners
    assert len(profile) == len(BALLOTS)


def test_uploads_districts_and_motions_pass_the_checker_which_can_fail():
    for contest in (uploaded(), *with_district_and_motion().parts):
        data = download(contest, "election.pb")
        assert checker_errors(data) == {}
    assert checker_errors(data.replace(b"country;Poland", b"country;Narnia"))


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ({"rule": "greedy"}, greedy_utilitarian_welfare),
        ({"completion": "none"}, method_of_equal_shares),
    ],
)
def test_pabutools_counts_the_export_to_the_same_winners(settings, rule):
    contest = published(*BALLOTS, "Pool Bench", **settings).contest
    instance, profile = parse_pabulib_from_string(download(contest, "election.pb").decode())
    theirs = {project.name for project in rule(instance, profile, sat_class=Cost_Sat)}
    assert theirs == set(contest.results.get(official=True).count.winners) != set()


def test_the_organiser_sets_the_place_which_leaves_the_record_as_it_was():
    vote = published()
    before = download(vote.contest)
    assert b"\ncountry;Poland\n" in download(vote.contest, "election.pb")
    place = {"country": "South Korea", "unit": "Busan", "instance": "2027"}
    vote.staff().post(vote.manage("place"), place)
    data = download(vote.contest, "election.pb")
    assert b"\ncountry;South Korea\nunit;Busan\ninstance;2027\n" in data
    assert (checker_errors(data), download(vote.contest)) == ({}, before)
