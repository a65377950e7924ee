"""A member's actions on their own model. They have no audit entry, as organisers read that log."""

import hashlib
import json
from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils import timezone

from elections.engine.virtual.pairs import Comparison, Profile, next_pair
from elections.engine.virtual.voting import Approves
from elections.models import SeriesMember, SeriesRound, Taste
from elections.series.actions.locking import lock
from elections.virtual.features import values_in
from foundation.messages import InputError, _

ENOUGH_ANSWERS = 10
MOST_ANSWERS = 200


@dataclass(frozen=True)
class Question:
    first: Profile
    second: Profile

    @property
    def mark(self) -> str:
        """Sent with the answer, so that an old page or a second click answers nothing else."""
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()[:16]


def taste_of(member: SeriesMember) -> Taste:
    """Not saved, for a member who has taught nothing."""
    return Taste.objects.filter(member=member).first() or Taste(member_id=member.pk)


def question_for(member: SeriesMember, taste: Taste) -> Question | None:
    if len(taste.answers) >= MOST_ANSWERS:
        return None
    seed = f"{member.pk}/{len(taste.answers)}"
    pair = next_pair(values_in(member.series), taste.comparisons, seed)
    return Question(*pair) if pair else None


def may_vote(member: SeriesMember, taste: Taste) -> bool:
    if len(taste.answers) >= ENOUGH_ANSWERS:
        return True
    return bool(taste.answers) and question_for(member, taste) is None


def compare(member: SeriesMember, mark: str, for_first: float) -> None:
    taste = taste_of(member)
    question = question_for(member, taste)
    if question and question.mark == mark:
        answer = Comparison(question.first, question.second, for_first)
        _learn(member, taste, [*taste.comparisons, answer])
    elif not any(Question(each.first, each.second).mark == mark for each in taste.comparisons):
        raise InputError(_("The options changed while you chose. Here is a new pair."))


def take_back(member: SeriesMember, number: int) -> None:
    """Drop the last answer, if it is still the one with this number."""
    taste = taste_of(member)
    if number == len(taste.answers) > 0:
        _learn(member, taste, taste.comparisons[:-1])


def _learn(member: SeriesMember, known: Taste, comparisons: list[Comparison]) -> None:
    from elections.engine.virtual.learning import learn

    weights = learn(comparisons).weights  # Before the lock, which the whole series shares.
    with transaction.atomic():
        taste = _locked(member)
        if taste.answers == known.answers:
            taste.answers, taste.weights = [asdict(each) for each in comparisons], weights
            if taste.approves and not may_vote(member, taste):
                taste.approves = ""
            taste.save()


@transaction.atomic
def let_vote(member: SeriesMember, approves: Approves | None) -> None:
    """None stops it."""
    taste = _locked(member)
    if approves and not may_vote(member, taste):
        raise InputError(_("Compare %(least)s pairs before it votes."), least=ENOUGH_ANSWERS)
    taste.approves = approves or ""
    taste.save()


@transaction.atomic
def hand_back(member: SeriesMember, round_id: int) -> None:
    """Withdraw the member's own answer in an open round, so that their model votes in it."""
    if not _locked(member).approves:
        raise InputError(_("Your model is not set to vote, so your own answer was kept."))
    series = member.series
    round = series.rounds.filter(pk=round_id, state=SeriesRound.State.OPEN).first()
    if round is None or (series.closes_at and series.closes_at <= timezone.now()):
        raise InputError(_("That round has closed, so nothing was changed."))
    member.approvals.filter(round=round).delete()


@transaction.atomic
def forget(member: SeriesMember) -> None:
    lock(member.series, even_if_ended=True)
    Taste.objects.filter(member=member).delete()


def _locked(member: SeriesMember) -> Taste:
    members = lock(member.series).members
    if not members.filter(pk=member.pk, secret=member.secret, has_left=False).exists():
        raise InputError(_("You have left this series. The organiser can bring you back."))
    return taste_of(member)
