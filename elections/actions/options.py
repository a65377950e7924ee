"""Typing, changing, removing and uploading a draft's options."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any

from django.db import transaction

from elections.actions.locking import lock
from elections.engine.formats.options import OptionRow
from elections.models import Act, Contest, Election, Option
from elections.models.contests import district_key
from foundation.access.audit import record
from foundation.access.models import User
from foundation.messages import InputError, _

MAX_OPTIONS = 2000
"""They share one page. The longest city ballots have a few hundred."""


@transaction.atomic
def add_options(contest: Contest, actor: User, rows: Sequence[OptionRow]) -> int:
    """Add all or none, and say how many were new: an exact copy of an option is passed over."""
    election = _lock(contest)
    # A browser rewrites line breaks in a form's values, so an id must hold none.
    rows = [replace(row, id=" ".join(row.id.split())) for row in rows]
    existing = list(Option.objects.filter(contest=contest))
    by_key = {option.key: option for option in existing}
    contents = {_content(option) for option in existing}
    free_keys = _free_keys({*by_key, *(row.id for row in rows)})
    new = []
    for row in rows:
        option = Option(
            contest=contest,
            key=row.id,
            title=row.title,
            description=row.description,
            cost=row.cost if contest.for_budget else Fraction(1),
            categories=list(row.categories),
            district=row.district,
        )
        if row.id in by_key and _content(by_key[row.id]) != _content(option):
            raise InputError(
                _("The id “%(id)s” already belongs to “%(title)s”. Give this row another id."),
                line=row.line,
                id=row.id,
                title=by_key[row.id].title,
            )
        if _content(option) not in contents:
            option.key = row.id or next(free_keys)
            new.append(option)
    if len(existing) + len(new) > MAX_OPTIONS:
        raise InputError(_("A ballot can have at most %(most)s options."), most=MAX_OPTIONS)
    if new:
        Option.objects.bulk_create(new)
        record(election.organisation, actor, "vote.options_added", election, number=len(new))
    return len(new)


@transaction.atomic
def share_out_options(election: Election, actor: User, rows: Sequence[OptionRow]) -> int:
    """Add each row to the contest that its district names; without one, to the main contest."""
    lock(election, Act.EDIT)
    contests = [contest for contest in election.contests.all() if not contest.is_motion]
    homes = {district_key(str(contest)): contest for contest in contests}
    # In reverse, so that the first contest of each district, or of none, is the one that stays.
    homes |= {district_key(contest.district): contest for contest in reversed(contests)}
    shares = defaultdict(list)
    for row in rows:
        contest = homes.get(district_key(row.district))
        if contest is None:
            unknown = (
                _("There is no district called “%(name)s”. The ballot has: %(names)s.")
                if row.district
                else _("This row needs a district. The ballot has: %(names)s.")
            )
            names = ", ".join(map(str, contests))
            raise InputError(unknown, line=row.line, name=row.district, names=names)
        if contest.for_budget and row.cost is None:
            raise InputError(_("“%(title)s” has no cost."), title=row.title, line=row.line)
        shares[contest].append(replace(row, district=contest.district))
    return sum(add_options(contest, actor, share) for contest, share in shares.items())


@transaction.atomic
def change_option(option: Option, actor: User, **values: Any) -> None:
    election = _lock(option.contest)
    Option.objects.filter(pk=option.pk).update(**values)
    record(election.organisation, actor, "vote.option_changed", election, option=option.key)


@transaction.atomic
def delete_option(option: Option, actor: User) -> None:
    election = _lock(option.contest)
    Option.objects.filter(pk=option.pk).delete()
    forget_options(Contest.objects.get(pk=option.contest_id), {option.key})
    record(election.organisation, actor, "vote.option_deleted", election, title=option.title)


def forget_options(contest: Contest, keys: set[str]) -> None:
    """Take deleted options out of the groups of which only one can win."""
    groups = ([key for key in group if key not in keys] for group in contest.exclusive)
    contest.exclusive = [group for group in groups if len(group) > 1]
    contest.save(update_fields=["exclusive"])


def _lock(contest: Contest) -> Election:
    election = lock(contest.election, Act.EDIT)
    if contest.is_motion:
        raise InputError(_("The answers to a motion are always for, against and abstain."))
    return election


def _content(option: Option) -> tuple[object, ...]:
    return option.title, option.description, option.cost, (*option.categories,), option.district


def _free_keys(taken: set[str]) -> Iterator[str]:
    return (key for key in map(str, count(1)) if key not in taken)
