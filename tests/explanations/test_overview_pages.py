import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from elections.actions.importing import start_upload
from elections.actions.phases import publish_election
from elections.models import HomeBallots
from explanations.models import OptionReason, Part
from tests.elections.factories import Vote
from tests.foundation.access.factories import make_member, make_organisation

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]

PAGES = ("replay", "flow", "fair", "report")
BALLOTS = ["Pool Park"] * 5 + ["Pool"] + ["Café"] * 4


def url(election, name, *rest):
    return reverse(f"explanations:{name}", args=[election.key, election.contests.get().pk, *rest])


def read(client, *address):
    response = client.get(url(*address))
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


def published(ballots=BALLOTS, **contest):
    return Vote(**contest).open().cast(*ballots).close().publish().election


def uploaded(rows, header="vote;neighborhood", meta="rule;greedy"):
    votes = "".join(f"{number};{row}\n" for number, row in enumerate(rows))
    text = (
        f"META\nkey;value\nbudget;100\n{meta}\nPROJECTS\nproject_id;cost;name\n"
        f"1;60;<b>Pool</b>\n2;40;Park\n3;50;Hall\nVOTES\nvoter_id;{header}\n{votes}"
    )
    organisation = make_organisation()
    member = make_member(organisation)
    upload = start_upload(organisation, member, "k", "a.pb", text.encode())
    upload.refresh_from_db()
    publish_election(upload.election, member)
    return upload.election


@pytest.mark.parametrize("ballots", [BALLOTS, []], ids=["ten voters", "nobody"])
@pytest.mark.parametrize(
    "contest",
    [{"rule": rule} for rule in ("mes", "greedy", "phragmen")]
    + [{"rule": rule, "seats": 2} for rule in ("mes", "av", "pav", "cc", "seq-pav", "phragmen")],
    ids=str,
)
def test_every_page_and_step_shows_under_every_rule(client, contest, ballots):
    election = published(ballots, **contest)
    for name in PAGES:
        assert "still working" not in read(client, election, name)
    steps = max(len(Part.objects.get(name="replay").value["frames"]), 1)
    for step in range(1, steps):
        assert f"Step {step} of {steps - 1}" in read(client, election, "replay_step", step)
    assert client.get(url(election, "replay_step", steps)).status_code == 404


def test_the_pages_are_for_members_only_until_the_result_is_published(client, db):
    vote = Vote().open().cast(*BALLOTS).close()
    for name in PAGES:
        assert client.get(url(vote.election, name)).status_code == 404
        assert vote.staff().get(url(vote.election, name)).status_code == 200


def test_a_step_says_who_won_what_was_paid_and_what_is_left(client):
    text = read(client, published(), "replay_step", 1)
    assert "“Pool” wins" in text
    assert "Its voters pay its €60, at most €10 each" in text
    assert "€40 left" in text


def test_a_replay_tells_of_a_new_stage_and_of_a_tie(client):
    election = published(["Pool", "Park", "Café"], rule="mes", seats=2)
    text = read(client, election, "replay_step", 1)
    assert "A new stage begins" in text
    assert "A lot settled which went first" in text
    assert "A new stage begins" not in read(client, election, "replay_step", 2)


def test_a_rule_without_rounds_adds_up_its_score(client):
    text = read(client, published(rule="pav", seats=3), "replay")
    assert "no rounds" in text
    assert "The winners’ score12.50" in text


def test_only_a_rule_without_payments_is_called_a_picture(client):
    assert "only a way to picture it" in read(client, published(rule="greedy"), "flow")
    assert "only a way to picture it" not in read(client, published(), "flow")


def test_the_group_left_out_is_named(client):
    assert "4 voters who all chose “Café”" in read(client, published(rule="greedy"), "fair")
    assert "Failed" not in read(client, published(), "fair")


def test_points_are_not_checked_for_groups(client):
    election = uploaded(["1,2;3,1", "3;4"], "vote;points", "rule;equalshares")
    assert "they do not apply" in read(client, election, "fair")


def test_a_small_district_is_neither_stored_nor_shown_nor_left_to_subtract(client):
    election = uploaded(["1;Wola"] * 12 + ["2;Ochota"] * 6 + ["2;Tiny Lane", "2;"])
    stored = {home.district: home.unpack().weights.sum() for home in HomeBallots.objects.all()}
    assert stored == {"Wola": 12, "": 8}
    text = read(client, election, "fair")
    assert "Wola Share of the voters: 50% Share of the money: 50%" in text
    assert "Ochota" not in text
    assert "Tiny Lane" not in text


def test_titles_stay_text(client):
    election = uploaded(["1;Wola"])
    for address in (("replay_step", 1), ("flow",), ("report",)):
        page = client.get(url(election, *address)).text
        assert "&lt;b&gt;Pool" in page
        assert "<b>Pool" not in page


def test_the_report_has_all_that_a_council_needs(client):
    election = published(rule="greedy")
    text, result = read(client, election, "report"), election.contests.get().results.first()
    for expected in ("10 of 12 voting codes", "€100 of €100", result.digest, election.seed):
        assert expected in text
    assert "Votes: 4 · Cost: €30" in text
    assert "would have won if" in text
    assert "is not in this report" not in text


def test_the_report_says_what_is_missing_and_takes_it_in_once_it_arrives(client):
    election = published(rule="greedy")
    found = list(OptionReason.objects.all())
    OptionReason.objects.update(what_if_json=None)
    assert "is not in this report" in read(client, election, "report")
    OptionReason.objects.bulk_update([row for row in found if not row.won], ["what_if_json"])
    assert "would have won if" in read(client, election, "report")


def test_a_replay_ends_with_the_comparison_where_the_rule_has_one(client):
    election = uploaded(["1,2;"] * 3 + ["3;"] * 2, meta="rule;equalshares/add1-comparison")
    last = len(Part.objects.get(name="replay").value["frames"]) - 1
    assert "the two ways of counting are compared" in read(client, election, "replay_step", last)
    assert "are compared" not in read(client, election, "replay_step", 1)
