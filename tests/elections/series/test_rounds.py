from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from elections.engine.sequential import RULES
from elections.models import Approval, Series
from elections.series import deciding, demo, hooks, shares
from elections.series.actions import answering, members, rounds, setting_up
from elections.series.rules import OFFERS
from foundation.access.invitees import Invitee
from foundation.messages import InputError
from tests.elections.series.factories import Club

pytestmark = pytest.mark.django_db

SPLIT = {"Ada": "Pizza", "Ben": "Pizza", "Cy": "Sushi"}


def test_every_rule_is_offered():
    assert set(OFFERS) == set(RULES)


@pytest.mark.parametrize("rule", RULES)
def test_a_third_of_the_group_gets_a_third_of_the_rounds_however_they_are_opened(rule):
    club = Club(rule=rule).play(**SPLIT).play(**SPLIT)
    early = list(club.series.rounds.values())
    club.play(**SPLIT).play(count=3, **SPLIT)
    won = 0 if rule == "majority" else 2
    assert club.winners.count("Sushi") == won
    assert list(club.series.rounds.values()[:2]) == early
    assert shares.Record(club.member("Cy").pk, 6, won, 0) in shares.records(club.series)


def test_pav_plans_the_published_agenda_together():
    club = Club("WXYZ", "pav")
    rounds.draft(club.series, club.organiser, ["", ""], "abcd", 0)
    club.open("abcef", count=2)
    pk = dict(club.series.options.values_list("name", "pk"))
    ticks = {"W": ["ab"] * 4, "X": ["ac"] * 4, "Y": "ddee", "Z": "ddff"}
    for name, each in ticks.items():
        pairs = zip(club.open_rounds, each, strict=True)
        answering.answer(club.member(name), {r.pk: [pk[o] for o in t] for r, t in pairs})
    assert club.close().winners == list("ddaa")


def test_a_weight_counts_from_the_next_round_and_never_while_one_is_open():
    club = Club(rule="majority").play(**SPLIT)
    members.change(club.member("Cy"), club.organiser, "Cy", "", 3)
    club.open()
    with pytest.raises(InputError, match="while a round is open"):
        members.change(club.member("Cy"), club.organiser, "Cy", "", 1)
    assert club.vote(**SPLIT).close().winners == ["Pizza", "Sushi"]
    assert shares.Record(club.member("Cy").pk, 2, 1, 1) in shares.records(club.series)


def test_neither_joining_late_nor_sitting_out_saves_up_turns():
    club = Club().play(count=6, Ada="Pizza", Ben="Pizza", Cy="")
    members.add_members(club.series, club.organiser, [Invitee("Di")])
    club.play(count=4, **SPLIT, Di="Sushi")
    assert club.winners[6:] == ["Pizza", "Sushi"] * 2


def test_a_leaver_loses_their_open_answer_and_cannot_give_another():
    club = Club().open().vote(Ada="Pizza", Ben="Pizza", Cy="Sushi")
    for name in ("Ada", "Ben"):
        members.set_left(club.member(name), club.organiser, True)
    with pytest.raises(InputError, match="have left"):
        club.vote(Ada="Pizza")
    assert club.close().winners == ["Sushi"]


def test_a_round_that_nobody_answers_chooses_nothing_and_the_series_goes_on():
    club = Club().play().play(Cy="Sushi")
    assert club.winners == [None, "Sushi"]
    assert "nothing was chosen" in deciding.reasons(club.series.rounds.first())[0]


def test_models_vote_before_the_count_and_a_member_overrules_theirs(monkeypatch):
    club = Club().open()
    pizza = [club.option("Pizza").pk]

    def vote(round):
        for name in ("Ada", "Ben"):
            cast = {"options": pizza, "by_model": True}
            Approval.objects.get_or_create(round=round, member=club.member(name), defaults=cast)

    vote(club.open_rounds[0])
    club.member("Ben").approvals.all().delete()
    monkeypatch.setattr(hooks, "before_deciding", [vote])
    club.vote(Ada="Sushi").close()
    assert club.winners == ["Pizza"]
    assert club.series.members.get(approvals__by_model=True).name == "Ben"


def test_the_clock_opens_closes_and_repeats_at_the_same_wall_time(monkeypatch):
    def at(*moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2040, 3, *moment, tzinfo=UTC))
        return timezone.now()

    # Warsaw's clocks go forward on 25 March.
    closes_at, opens_at = at(23, 17), at(20, 9)
    at(19)
    club = Club().open(opens_at=opens_at, closes_at=closes_at, repeat_days=7)
    rounds.keep_times()
    assert not club.open_rounds
    at(20, 9)
    rounds.keep_times()
    [first] = club.vote(Cy="Sushi").open_rounds
    at(23, 17)
    with pytest.raises(InputError, match="not saved"):
        club.vote(Ada="Pizza")
    rounds.keep_times()
    rounds.close(club.series, club.organiser, first.pk)  # A late click leaves the next one open.
    assert club.winners == ["Sushi"]
    assert club.series.closes_at == at(30, 16)
    assert list(club.open_rounds[0].options.all()) == list(first.options.all())
    rounds.keep_times()
    assert (club.winners, club.open_rounds) == (["Sushi", None], [])
    assert Series.objects.get().closes_at is None


def test_only_an_undecided_round_can_be_removed():
    club = Club().play(**SPLIT).open(count=2, closes_at=timezone.now() + timedelta(days=1))
    decided, second, _third = club.series.rounds.all()
    with pytest.raises(InputError, match="has closed"):
        rounds.drop(club.series, club.organiser, decided.pk)
    rounds.drop(club.series, club.organiser, second.pk)
    assert [round.number for round in club.open_rounds] == [2]
    setting_up.end(club.series, club.organiser)
    assert list(club.series.rounds.all()) == [decided]
    with pytest.raises(InputError, match="has ended"):
        club.open()


def test_the_demo_fills_once_and_differs_from_majority_rule():
    club = Club()
    demo.fill(club.organisation, club.organiser)
    [link] = demo.examples(club.organisation).values()
    demo.fill(club.organisation, club.organiser)
    assert list(demo.examples(club.organisation).values()) == [link]
    decided = Series.objects.get(key=demo.KEY).rounds.filter(state="decided")
    assert {round.majority_winner.name for round in decided} == {"Pizza"}
    assert "Sushi" in {round.winner.name for round in decided}


def test_a_timed_opening_lasts_until_its_last_draft_is_removed():
    club = Club().open(count=2, opens_at=timezone.now() + timedelta(days=1))
    for is_timed in (True, False):
        rounds.drop(club.series, club.organiser, club.series.rounds.last().pk)
        assert bool(Series.objects.get().opens_at) == is_timed


def test_a_count_that_failed_can_run_again_and_is_stored_once(monkeypatch):
    club = Club().open().vote(**SPLIT)
    [round] = club.open_rounds

    def fail(series):
        raise InputError("Out of luck")

    with monkeypatch.context() as patch:
        patch.setattr(deciding, "decide_closed", fail)
        club.close()
    assert "Count again" in club.office().get(club.staff_url("overview")).text
    with pytest.raises(InputError, match="being counted"):
        members.reissue(club.member("Ada"), club.organiser)
    rounds.close(club.series, club.organiser, round.pk)
    stored = list(club.series.rounds.values())
    rounds.decide_now(club.series)
    assert (club.winners, list(club.series.rounds.values())) == (["Pizza"], stored)
    setting_up.delete(club.series, club.organiser)
    assert not Approval.objects.exists()
