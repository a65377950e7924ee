"""Real elections, against answers that other programs and the cities themselves gave."""

import json
from dataclasses import replace
from functools import cache

import pytest
import yaml

from elections.engine.counting import all_winning_sets, count
from elections.engine.formats import read_path
from elections.engine.method import Method, TieOrder
from elections.engine.plain import plain_winners
from tests.shared_data import ELECTIONS, needs_shared_data

pytestmark = needs_shared_data

EXPECTED = json.loads((ELECTIONS / "expected.json").read_text()) if ELECTIONS.is_dir() else {}
BUDGET_METHODS = {
    "greedy": Method("greedy"),
    "mes": Method("mes", completion="none"),
    "mes-add1": Method("mes", completion="add1", stop_early=True),
    "mes-add1u": Method("mes", completion="add1u", stop_early=True),
    "phragmen": Method("phragmen"),
}
OUR_NAMES = {
    "av": "av",
    "pav": "pav",
    "cc": "cc",
    "seqpav": "seq-pav",
    "seqphragmen": "phragmen",
    "equal-shares": "mes",
}
TIES_TO_THE_DEARER = ("Niskie_Okecie", "Babie_Doly")


@cache
def read(name):
    return read_path(ELECTIONS / name)


def cases(kind):
    return [
        pytest.param(entry, rule, id=f"{entry['file']}-{rule}")
        for entry in EXPECTED.get(kind, [])
        for rule in entry["counts"]
    ]


@pytest.mark.parametrize(("entry", "rule"), cases("pb"))
def test_budget_rules_give_the_independent_answers(entry, rule):
    file = read(entry["file"])
    method = replace(BUDGET_METHODS[rule], budget=file.budget)
    result, expected = count(file.profile, method), entry["counts"][rule]
    assert (sorted(result.winners), result.tie) == (expected["winners"], expected["tie"])
    if entry["voters"] * entry["projects"] < 20_000:
        assert sorted(plain_winners(file.profile, method)) == expected["winners"]


@pytest.mark.parametrize(("entry", "rule"), cases("cat"))
def test_seat_rules_give_the_independent_answers(entry, rule):
    profile, expected = read(entry["file"]).profile, entry["counts"][rule]
    method = Method(rule.replace("seq-phragmen", "phragmen"), seats=entry["seats"])
    tied = [sorted(committee) for committee in all_winning_sets(profile, method)]
    assert expected["winners"] in tied
    assert sorted(count(profile, method).winners) in tied
    assert (len(tied) > 1) == expected["tie"]


@pytest.mark.parametrize(
    "entry", [e for e in EXPECTED.get("pb", []) if e.get("official")], ids=lambda e: e["file"]
)
def test_a_files_own_rule_gives_the_citys_official_winners(entry):
    file = read(entry["file"])
    dearer = any(name in entry["file"] for name in TIES_TO_THE_DEARER)
    method = replace(file.method, ties=TieOrder(dearer_first=dearer))
    assert sorted(count(file.profile, method).winners) == entry["official"]


def test_wieliczka_stands_at_the_published_share_and_comparison():
    file = read("pb/Poland_Wieliczka_2023_Green_Budget.pb")
    result = count(file.profile, file.method)
    assert (len(result.winners), result.cost, result.share) == (30, 995_079, 315)
    assert (result.comparison.for_equal_shares, result.comparison.for_greedy) == (1615, 873)


@pytest.mark.parametrize("path", sorted(ELECTIONS.glob("abc/*.yaml")), ids=lambda path: path.name)
def test_all_tied_committees_match_abcvotings_test_cases(path):
    file = read_path(path)
    answers = yaml.load(path.read_bytes(), yaml.CSafeLoader)["compute"]
    answers = {a["rule_id"]: a["result"] for a in answers if not a["resolute"]}
    for theirs, ours in OUR_NAMES.items():
        method = Method(ours, seats=file.seats)
        expected = {frozenset(map(str, committee)) for committee in answers[theirs]}
        assert set(map(frozenset, all_winning_sets(file.profile, method))) == expected
        assert frozenset(count(file.profile, method).winners) in expected
