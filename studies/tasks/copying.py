"""Copying a published vote into a ballot step, so that the study file stands alone."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext
from pydantic import ValidationError

from elections.models import Contest, Kind, Option
from elections.models.phases import Act, phases_allowing
from elections.queries import profile_of
from foundation.access.models import Organisation
from foundation.messages import InputError, _
from foundation.slugs import plain_slug
from studies.actions.designing import draft_of, locked
from studies.models import Study
from studies.steps.ballot import Ballot
from studies.tasks.decisions import MAX_OPTIONS
from studies.tasks.electorates import Marks

SAMPLE = 1000
"""The most voters copied. A count among more would keep a participant waiting."""


def published_contests(organisation: Organisation) -> QuerySet[Contest]:
    return (
        Contest.objects.filter(
            election__organisation=organisation,
            election__phase__in=phases_allowing(Act.SEE_TOTALS_IN_PUBLIC),
            election__rehearsal_of=None,
        )
        .exclude(kind=Kind.MOTION)
        .select_related("election")
    )


def copy_vote(study: Study, step_name: str, contest: Contest) -> int:
    """Replace the step's options, rules and other voters. Returns how many voters it now has."""
    fields, voters = _fields_of(contest)
    with transaction.atomic():
        current = locked(study)
        design = draft_of(current)
        steps = list(design.steps)
        places = [at for at, s in enumerate(steps) if isinstance(s, Ballot) and s.name == step_name]
        if not places:
            raise InputError(_("That ballot step is no longer in the design."))
        try:
            steps[places[0]] = step = Ballot.model_validate(steps[places[0]].model_dump() | fields)
        except ValidationError:
            raise InputError(_("That vote’s amounts or limits do not fit a study.")) from None
        for problem in step.problems(design):
            raise InputError(_("That vote cannot be copied. %(why)s"), why=problem.render(gettext))
        current.draft = design.model_copy(update={"steps": tuple(steps)}).model_dump(mode="json")
        current.save(update_fields=["draft"])
    return voters


def _fields_of(contest: Contest) -> tuple[dict[str, Any], int]:
    options = list(contest.options.all())
    if len(options) > MAX_OPTIONS:
        raise InputError(_("A study’s ballot can have at most %(most)s options."), most=MAX_OPTIONS)
    names = _short_names(options)
    cast = [(marks, n) for marks, n in _sample(contest, options, names) if marks]
    has_points = any(points > 1 for marks, _n in cast for points in marks.values())
    is_ranked = contest.kind == Kind.RANKED
    marking = Kind.POINTS if has_points and not is_ranked else contest.kind
    lines = Counter[str]()
    for marks, voters in cast:
        best_first = sorted(marks, key=lambda name: -marks[name])
        items = (f"{n}={marks[n]}" if marking == Kind.POINTS else n for n in best_first)
        lines[", ".join(items)] += voters
    if not lines:
        raise InputError(_("That vote has no ballots."))
    most_points = max(sum(marks.values()) for marks, _n in cast)
    fields = {
        "options": [
            {
                "name": names[option.key],
                "title": option.title[:500] or option.key,
                "description": Truncator(option.description).chars(500),
                "cost": _amount(option.cost) if contest.for_budget else None,
            }
            for option in options
            if option.key in names
        ],
        "budget": None if contest.budget is None else _amount(contest.budget),
        "seats": contest.seats,
        "currency": contest.election.currency,
        "marking": str(marking),
        "rule": contest.rule,
        "min_choices": 1,
        "max_choices": contest.max_choices,
        "total_points": most_points if marking == Kind.POINTS else 10,
        "electorate": {"ballots": "".join(f"{n}: {line}\n" for line, n in lines.most_common())},
    }
    return fields, lines.total()


def _sample(
    contest: Contest, options: list[Option], names: dict[str, str]
) -> list[tuple[Marks, int]]:
    import numpy as np

    ballots = profile_of(contest).ballots
    weights = ballots.weights
    if weights.sum() > SAMPLE:
        weights = np.random.default_rng(0).multivariate_hypergeometric(weights, SAMPLE)
    keys = [option.key for option in options]
    return [
        ({names[keys[at]]: points for at, points in marks.items() if keys[at] in names}, drawn)
        for (marks, _cast), drawn in zip(ballots, weights.tolist(), strict=True)
        if drawn
    ]


def _short_names(options: list[Option]) -> dict[str, str]:
    """By key, for the options that still stand. The number keeps them apart."""
    names = {}
    for number, option in enumerate(options, 1):
        words = plain_slug(option.title.replace("_", " "))[:16].split("-")
        if not option.withdrawn:
            names[option.key] = "_".join([f"o{number}", *filter(None, words)])
    return names


def _amount(money: Fraction) -> Decimal:
    return Decimal(money.numerator) / money.denominator
