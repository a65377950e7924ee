import re

import pytest
from django.utils.html import strip_tags

from elections.actions.interventions import withdraw_option
from elections.actions.rehearsing import rehearse
from elections.models import Option, WaysIn
from elections.paper.layout import Layout
from elections.readiness import obstacles
from elections.templatetags.elections import manage_url
from tests.elections.paper.polling import Worker, city

pytestmark = pytest.mark.django_db


def paper(vote, place, election=None):
    page = vote.staff().get(manage_url("paper_sheet", election or vote.election, place))
    return re.search("<article.*</article>", page.text, re.DOTALL)[0]


def options_on(html):
    return re.findall(r'sheet__number">(\d+)</td><th scope="row">([^<]*)', html)


def test_an_organiser_turns_paper_on_for_a_draft_and_cannot_change_that_later(vote):
    assert "Turn paper voting on" in vote.staff().get(vote.manage("checklist")).text
    vote.staff().post(vote.manage("paper_switch"), {"paper": "on"})
    assert vote.open().election.takes_paper
    vote.staff().post(vote.manage("paper_switch"), {"paper": "off"})
    assert vote.set().election.takes_paper


def test_an_open_poll_takes_no_paper_whichever_was_chosen_first(vote):
    WaysIn.objects.create(election=vote.election, codes=False, open_poll=True)
    page = vote.staff().post(vote.manage("paper_switch"), {"paper": "on"}, follow=True)
    assert "cannot take paper" in page.text
    assert not vote.set().election.takes_paper
    assert "paper" not in str(obstacles(vote.election))
    assert "cannot take paper" in str(obstacles(vote.set(takes_paper=True).election))


def test_a_vote_without_paper_has_no_desk(vote):
    assert "does not take paper" in Worker(vote.open()).get("paper_desk").text


@pytest.mark.parametrize(
    ("place", "own", "instruction"),
    [
        (0, ["Bridge", "Trees", "Lamps"], "Together they must cost no more than €50"),
        (1, ["Stage", "Rink", "Pump"], "Share out up to 5 points"),
        (2, ["Well", "Path", "Mural"], "1 for your favourite"),
        (3, [], "No district"),
    ],
)
def test_each_district_has_a_paper_with_the_shared_parts_and_its_own(place, own, instruction):
    html = paper(city(), place)
    shared = ["Pool", "Park", "Café", "Bench", "For", "Against", "Abstain"]
    expected = [*enumerate(shared, 1), *enumerate(own, 8 + 3 * place)]
    assert options_on(html) == [(str(number), title) for number, title in expected]
    text = " ".join(strip_tags(html).split())
    assert all(words in text for words in (instruction, "Choose up to 2", "one box only"))


def test_a_withdrawn_option_is_left_out_and_no_number_or_edition_changes():
    vote = city().open()
    edition = Layout(vote.election).edition
    withdraw_option(Option.objects.get(title="Park"), vote.organiser, "The land was sold.")
    assert options_on(paper(vote, 0))[:3] == [("1", "Pool"), ("3", "Café"), ("4", "Bench")]
    assert f"Edition {edition}" in paper(vote, 0)


def test_editing_a_draft_changes_the_edition():
    vote = city()
    edition = Layout(vote.election).edition
    Option.objects.filter(title="Park").delete()
    assert Layout(vote.election).edition != edition


def test_every_copy_is_alike_and_only_a_rehearsals_says_rehearsal():
    vote = city()
    assert paper(vote, 0) == paper(vote, 0)
    assert "Rehearsal" not in paper(vote, 0)
    assert "Rehearsal" in paper(vote, 0, rehearse(vote.election, vote.organiser))
