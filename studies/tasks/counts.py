"""A participant's own count: the fixed electorate and their ballot, and nobody else's."""

from functools import lru_cache
from typing import TYPE_CHECKING

from elections import unsaved
from elections.actions.counting import result_of
from elections.engine.profile import Profile
from elections.models import Result
from explanations.at_once import ExplainedAtOnce
from explanations.models import OptionReason
from studies.definition.words import AS_WRITTEN, Words
from studies.tasks.electorates import Marks

if TYPE_CHECKING:
    from studies.steps.ballot import Ballot

SECONDS = 20.0
"""For one count or search. It allows for compiling, the first time that a rule is used."""


def explained(ballot: "Ballot", marks: Marks, words: Words = AS_WRITTEN) -> ExplainedAtOnce:
    return ExplainedAtOnce(*_count(ballot, tuple(sorted(marks.items())), words), SECONDS)


@lru_cache(maxsize=16)
def _others(ballot: "Ballot") -> list[tuple[Marks, int]]:
    return ballot.electorate.cast(ballot.contest())


@lru_cache(maxsize=256)
def _count(
    ballot: "Ballot", marks: tuple[tuple[str, int], ...], words: Words
) -> tuple[Result, Profile, dict[str, OptionReason]]:
    contest = ballot.contest(words)
    cast = [*_others(ballot), *([(dict(marks), 1)] if marks else [])]
    options = [option.for_engine() for option in contest.options.all()]
    profile = Profile.of(options, [each for each, _n in cast], [n for _each, n in cast])
    result = result_of(contest, profile, contest.method(), official=True, seconds=SECONDS)
    unsaved.keep(result)
    return result, profile, {}
