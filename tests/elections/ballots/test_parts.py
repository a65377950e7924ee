"""Setting up contests through the organiser's pages."""

from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from elections.actions.options import delete_option
from elections.engine.motions import Terms
from elections.engine.plain import plain_winners
from elections.forms.winner_limits import LimitsForm
from elections.models import Contest, Election, Option
from elections.models.election import new_key
from elections.queries import profile_of
from elections.readiness import obstacles
from elections.templatetags.elections import manage_url
from tests.elections.ballots.city import City
from tests.elections.factories import Booth, Vote

pytestmark = pytest.mark.django_db
RULES = {"kind": "approval", "rule": "mes", "min_choices": 1, "min_support": 1}
TERMS = {"majority_is": "least", "majority": "2 / 3", "quorum_is": "least"}


def add_district(vote, name, **more):
    data = {"name": name, "kind": "budget", "budget": "50"} | more
    return vote.staff().post(manage_url("add_part", vote.election, "district"), data)


def upload(vote, text):
    file = SimpleUploadedFile("options.csv", text.encode())
    return vote.staff().post(vote.manage("upload_all_options"), {"file": file})


def test_a_district_is_added_with_a_copied_rule_renamed_and_removed():
    vote = Vote(kind="ranked", max_choices=2, rule="greedy")
    add_district(vote, "North", like=vote.contest.pk)
    assert "already has a part called" in add_district(vote, " north").text
    main, north = vote.election.contests.all()
    assert (str(main), north.budget) == ("City-wide", 50)
    assert (north.kind, north.max_choices, north.rule) == ("ranked", 2, "greedy")
    vote.staff().post(manage_url("change_part", north), {"name": "Hill", "budget": "70"})
    details = {"title": "New", "currency": "EUR", "timezone": "UTC", "budget": "1"}
    assert vote.staff().post(vote.manage("details"), details).status_code == 302
    budgets = vote.election.contests.values_list("district", "budget")
    assert list(budgets) == [("", 100), ("Hill", 70)]
    for contest in (main, north):
        vote.staff().post(manage_url("remove_part", contest))
    assert vote.contest == north


def test_eighteen_districts_take_one_file_and_one_rule_form(vote):
    for n in range(18):
        add_district(vote, f"Ward {n}")
    rows = [f"{name} {n};10;WARD  {n}" for n in range(18) for name in ("Tree", "Lamp")]
    text = "\n".join(["Title;Cost;District", "Bus;10;", "Tram;10;city-wide", *rows])
    page = upload(vote, text + "\nPier;10;Wrad 3")
    assert "Line 40: There is no district called “Wrad 3”" in page.text
    assert Option.objects.count() == 4
    upload(vote, text)
    main, *wards = vote.election.contests.all()
    assert [contest.options.count() for contest in (main, *wards)] == [6] + 18 * [2]
    vote.staff().post(manage_url("rules", wards[0]), RULES | {"kind": "knapsack", "for_all": "on"})
    assert [contest.kind for contest in Contest.objects.all()] == ["approval"] + 18 * ["knapsack"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"kind": "ranked", "rule": "phragmen"}, "counts only ticks"),
        ({"kind": "points"}, "Enter the number of points"),
        ({"kind": "points", "total_points": 3, "max_points": 4}, "cannot be more than"),
        ({"kind": "motion"}, "valid choice"),
    ],
)
def test_rules_that_cannot_work_are_refused(vote, changes, error):
    assert error in vote.staff().post(manage_url("rules", vote.contest), RULES | changes).text
    assert vote.contest.kind == "approval"


@pytest.mark.parametrize(
    ("rules", "limit", "group", "winners", "told"),
    [
        ({}, "", [], {"Park", "Café", "Bench"}, "Most votes"),
        ({"min_support": 2}, "", [], {"Park", "Café"}, "at least 2 votes"),
        ({}, "45", [], {"Park", "Pool"}, "At most €45 can go to “Green”"),
        ({}, "", ["Park", "Café"], {"Park", "Pool"}, "Only one of these can win: “Park” and"),
    ],
)
def test_limits_set_in_the_browser_are_shown_and_reach_the_count(
    vote, client, rules, limit, group, winners, told
):
    vote.contest.options.filter(key__in=["Park", "Café"]).update(categories=["Green"])
    vote.staff().post(manage_url("rules", vote.contest), RULES | {"rule": "greedy"} | rules)
    (field,) = LimitsForm(vote.contest, None).categories
    vote.staff().post(manage_url("limits", vote.contest), {field: limit, "group": group})
    assert told in client.get(vote.open().url("vote")).text
    if limit or group or "min_support" in rules:
        assert told in Booth(vote).page.text
    vote.cast("Park Café", "Park Café", "Park Café Pool", "Park Pool", "Bench").close()
    assert set(vote.contest.results.get(official=True).count.winners) == winners
    assert plain_winners(profile_of(vote.contest), vote.contest.method()) == winners


@pytest.mark.parametrize(("dearer_first", "winner"), [("", "Small"), ("on", "Large")])
def test_the_tie_order_reaches_the_count(dearer_first, winner):
    vote = Vote(options={"Small": 60, "Large": 70})
    rules = RULES | {"rule": "greedy", "dearer_first": dearer_first}
    vote.staff().post(manage_url("rules", vote.contest), rules)
    vote.open().cast("Small Large").close()
    assert vote.contest.results.get(official=True).count.winners == (winner,)


@pytest.mark.parametrize(("completion", "winners"), [("none", {"Small"}), ("", {"Small", "Large"})])
def test_the_completion_reaches_the_count(completion, winners):
    vote = Vote(options={"Small": 10, "Large": 70})
    vote.staff().post(manage_url("rules", vote.contest), RULES | {"completion": completion})
    vote.open().cast("Small", "Large").close()
    assert set(vote.contest.results.get(official=True).count.winners) == winners


def test_an_obstacle_names_its_part():
    city = City(category_limits={"Green": "5"}, districts={"North": {"Pond": 30}})
    assert list(map(str, obstacles(city.election))) == [
        "City-wide: “Green” has a limit, but no project is in it. Clear the limit.",
        "North: Add at least two options.",
    ]


def test_a_deleted_project_leaves_its_groups():
    vote = Vote(exclusive=[["Park", "Pool"], ["Bench", "Café", "Pool"]])
    delete_option(vote.contest.options.get(key="Pool"), vote.organiser)
    assert vote.contest.method().exclusive == (("Bench", "Café"),)


def test_a_vote_can_be_a_single_motion_whose_answers_cannot_change(vote):
    data = {"key": new_key(), "title": "Dogs", "kind": "motion", "timezone": "UTC"}
    staff = vote.staff()
    staff.post(reverse("elections:create", args=[vote.organisation.slug]), data)
    motion = Contest.objects.get(kind="motion")
    staff.post(manage_url("options", motion), {"title": "Maybe"})
    assert [option.key for option in motion.options.all()] == ["for", "against", "abstain"]
    for wrong in ({"majority": "3/2"}, {"quorum": "20%"}, {"quorum": "9", "entitled": 8}):
        assert staff.post(manage_url("rules", motion), TERMS | wrong).status_code == 422
    staff.post(manage_url("rules", motion), TERMS | {"quorum": "12,5 %", "entitled": 81})
    motion.refresh_from_db()
    expected = Terms(Fraction(2, 3), strict=False, quorum_part=Fraction(1, 8), entitled=81)
    assert motion.motion_terms() == expected
    assert "At least 11 people" in staff.get(manage_url("checklist", motion.election)).text


@pytest.mark.parametrize("is_open", [False, True])
def test_every_setting_freezes_at_opening(is_open):
    city = City()
    motion, north, staff = city.add_motion(), city.parts["North"], city.staff()
    if is_open:
        city.open()

    def state():
        return [*Contest.objects.values(), *Option.objects.values(), *Election.objects.values()]

    for change in (
        lambda: add_district(city, "East"),
        lambda: upload(city, "title,cost,district\nPier,5,North"),
        lambda: staff.post(city.manage("parts"), {"rule": "home"}),
        lambda: staff.post(manage_url("change_part", north), {"name": "Hill", "budget": 9}),
        lambda: staff.post(manage_url("limits", north), {"group": ["Pond", "Path"]}),
        lambda: staff.post(manage_url("rules", north), RULES | {"kind": "ranked"}),
        lambda: staff.post(manage_url("rules", motion), TERMS),
        lambda: staff.post(manage_url("remove_part", north)),
    ):
        before = state()
        change()
        assert (state() == before) is is_open
