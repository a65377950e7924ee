from fractions import Fraction

import pytest
from django.utils import timezone

from budgets.actions import appealing, reporting
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.contests import add_contest
from elections.actions.options import add_options, change_option
from elections.actions.phases import keep_dates
from elections.actions.rehearsing import rehearse
from elections.engine.formats.options import OptionRow
from elections.readiness import obstacles
from elections.templatetags.ballots import ballot_notes
from foundation.messages import InputError
from tests.budgets.factories import move_to


def in_the_way(desk):
    return " ".join(map(str, obstacles(desk.vote)))


def test_the_ballot_follows_the_decisions_and_leaves_other_options_alone(desk):
    desk.do("admit", [1, 2])
    for _twice in range(2):
        desk.client.post(desk.process.url("ballot"), {"budget": "100"})
    desk.vote = desk.process.organisation.elections.get()
    contest = desk.vote.contests.get()
    add_options(contest, desk.user, [OptionRow(1, "P3", "Own idea", cost=Fraction(5))])
    change_option(desk[2].option, desk.user, title="Small park")
    desk.vote.contests.update(exclusive=[["P1", "P2"]])
    desk.do("admit", [3])
    desk.do("set_costs", {2: Fraction(81, 2)})
    desk.do("reopen", [1], "A slip.")
    assert desk.ballot() == {"Small park": Fraction(81, 2), "Own idea": 5, "Stage": 35}
    assert desk.vote.contests.get().exclusive == []


def test_a_proposal_goes_to_the_part_of_its_district(desk):
    north, south = (desk.process.districts.create(name=name) for name in ("North", "South"))
    desk.process.proposals.update(district=north, address="Mill Lane", category="Play")
    desk.process.proposals.filter(number=3).update(district=south, text="long " * 500)
    desk.do("admit", [1, 2, 3])
    add_contest(desk.make_vote(), desk.user, district="NORTH", budget=Fraction(70))
    assert "no longer matches" in in_the_way(desk)
    desk.do("assess", 2, note="", is_citywide=True)
    assert "no longer matches" not in in_the_way(desk)
    options = [desk[number].option for number in (1, 2, 3)]
    places = [(option.contest.district, option.district) for option in options]
    assert places == [("NORTH", "NORTH"), ("", "North"), ("", "South")]
    assert (options[0].description, options[0].categories) == (
        "Mill Lane\nA place to sit.",
        ["Play"],
    )
    assert len(options[2].description) == len("Mill Lane\n") + 600
    desk.vote.contests.filter(district="").delete()
    assert "no budget for these admitted proposals: no. 2, 3." in in_the_way(desk)


def test_the_vote_opens_only_after_review_and_then_ends_it(desk, told):
    desk.make_vote()
    desk.do("admit", [1, 2])
    with pytest.raises(InputError, match=r"still wait for review: no\. 3"):
        desk.open()
    desk.do("reject", [3], "Too loud.")
    assert "can still be appealed" in desk.client.get(desk.process.url("ballot")).text
    appealing.appeal(desk[3], desk[3].author, "It is for mime.")
    with pytest.raises(InputError, match=r"Answer the appeals: no\. 3"):
        desk.open()
    desk.do("answer_appeal", 3, "The crowd is loud.", upheld=False)
    for vote in (desk.vote, rehearse(desk.vote, desk.user)):
        pool = vote.contests.get().options.get(title="Pool")
        assert any(desk[1].get_absolute_url() in n.get(pool.pk, "") for n in ballot_notes(vote))
    desk.open()
    assert [number for number, step, _ in told if step == "on_ballot"] == [1, 2]
    with pytest.raises(InputError, match="once voting has started"):
        desk.do("reject", [1], "Too late.")
    desk.client.post(desk.process.url("moderate", 1), {"reason": "A face in the picture."})
    assert desk.ballot() == {"Pool": 60, "Park": 40}
    assert [len(notes) for notes in ballot_notes(desk.vote)] == [1]


def test_the_clock_does_not_open_a_vote_over_an_undecided_proposal(desk):
    desk.make_vote()
    desk.do("admit", [1, 2])
    make_codes(desk.vote, desk.user, new_batch_secret(), 1)
    desk.process.organisation.elections.update(opens_at=timezone.now())
    keep_dates()
    assert desk.process.organisation.elections.get().is_editable
    assert "did not open on its date" in desk.client.get(desk.process.url("review")).text


def test_the_vote_does_not_cut_short_the_promised_time_for_support(desk):
    desk.make_vote()
    desk.do("admit", [1, 2, 3])
    move_to(desk.process, "supporting")
    with pytest.raises(InputError, match="may propose or support until"):
        desk.open()


def test_costs_do_not_reach_voters_in_another_currency(desk):
    desk.make_vote()
    desk.do("admit", [1, 2, 3])
    desk.process.organisation.elections.update(currency="PLN")
    with pytest.raises(InputError, match="costed in EUR"):
        desk.open()


def test_staff_are_warned_when_the_year_and_its_ballot_name_different_budgets(desk):
    desk.process.organisation.processes.update(budget=Fraction(170))
    desk.make_vote()
    ballot = desk.process.url("ballot")
    assert "€170 to spend, but the ballot has €100" in desk.client.get(ballot).text
    add_contest(desk.vote, desk.user, district="North", budget=Fraction(70))
    assert "but the ballot has" not in desk.client.get(ballot).text


def test_a_proposal_shown_again_too_late_says_why_it_is_not_on_the_ballot(desk, client):
    desk.make_vote()
    desk.do("admit", [1, 2, 3])
    reporting.hide(desk[3], desk.user, "Rude.")
    desk.open()
    reporting.restore(desk[3], desk.user)
    pages = [client.get(desk[number].get_absolute_url()).text for number in (1, 3)]
    assert ["not on the ballot" in page for page in pages] == [False, True]


def test_what_does_not_fit_is_named(desk, monkeypatch):
    monkeypatch.setattr("budgets.review.ballot.MAX_OPTIONS", 2)
    desk.make_vote()
    desk.do("admit", [1, 2, 3])
    assert "do not fit: no. 3." in in_the_way(desk)
