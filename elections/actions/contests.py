"""Adding, changing and removing the contests of a draft."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext, gettext_lazy

from elections.actions.locking import lock
from elections.engine.motions import ANSWERS
from elections.models import Act, Contest, Election, Kind, Option
from elections.models.contests import district_key
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.languages.choosing import worded_for_citizens
from foundation.messages import InputError, _

MAX_CONTESTS = 100
"""The largest cities have a few dozen districts."""

RULE_AND_LIMITS = (
    *("kind", "min_choices", "max_choices", "total_points", "max_points"),
    *("rule", "min_support", "completion", "dearer_first"),
)
"""What one contest can copy from another. Limits that name its own options or money stay."""

describe(
    {
        "vote.part_added": gettext_lazy("Added the part “%(part)s” to “%(subject)s”."),
        "vote.part_changed": gettext_lazy("Changed the part “%(part)s” of “%(subject)s”."),
        "vote.part_removed": gettext_lazy("Removed the part “%(part)s” from “%(subject)s”."),
        "vote.district_rule_changed": gettext_lazy("Changed who votes where in “%(subject)s”."),
    }
)


def make_contest(election: Election, **columns: Any) -> Contest:
    """Call inside a transaction. A motion is an election of one of its three answers."""
    if columns.get("kind") != Kind.MOTION:
        return Contest.objects.create(election=election, **columns)
    fixed = {"seats": 1, "budget": None, "rule": "av", "max_choices": 1}
    motion = Contest.objects.create(election=election, **columns | fixed)
    Option.objects.bulk_create(Option(contest=motion, key=a, title=a.title()) for a in ANSWERS)
    return motion


@transaction.atomic
def add_contest(
    election: Election, actor: User, like: Contest | None = None, currency: str = "", **columns: Any
) -> Contest:
    """`like` lends its rule and limits. `currency` is for a vote's first budget."""
    election = lock(election, Act.EDIT)
    if election.contests.count() >= MAX_CONTESTS:
        raise InputError(_("A ballot can have at most %(most)s parts."), most=MAX_CONTESTS)
    if like and like.for_budget != (columns.get("budget") is not None):
        raise InputError(_("Rules do not carry over between budgets and seats. Do not copy one."))
    if currency and not election.currency:
        Election.objects.filter(pk=election.pk).update(currency=currency)
    if columns.get("district"):
        untitled = election.contests.filter(title="", district="", budget__isnull=False)
        with worded_for_citizens():
            untitled.update(title=gettext("City-wide"))
    contest = make_contest(election, **(_rule_of(like) if like else {}) | columns)
    _require_own_name(contest)
    record(election.organisation, actor, "vote.part_added", election, part=str(contest))
    return contest


@transaction.atomic
def change_contest(contest: Contest, actor: User, **columns: Any) -> None:
    election = lock(contest.election, Act.EDIT)
    Contest.objects.filter(pk=contest.pk).update(**columns)
    changed = _current(contest)
    _require_own_name(changed)
    if changed.district != contest.district:
        changed.options.filter(district=contest.district).update(district=changed.district)
    record(election.organisation, actor, "vote.part_changed", election, part=str(changed))


@transaction.atomic
def change_rules(contest: Contest, actor: User, *, for_all: bool = False, **settings: Any) -> None:
    """`for_all` passes them on to each district that also has a budget, or also has seats."""
    election = lock(contest.election, Act.EDIT)
    Contest.objects.filter(pk=contest.pk).update(**settings)
    if for_all:
        districts = election.contests.exclude(district="").exclude(kind=Kind.MOTION)
        districts.filter(seats__isnull=contest.for_budget).update(**_rule_of(_current(contest)))
    record(election.organisation, actor, "vote.rules_changed", election, **settings)


@transaction.atomic
def remove_contest(contest: Contest, actor: User) -> None:
    election = lock(contest.election, Act.EDIT)
    if not election.contests.exclude(pk=contest.pk).exists():
        raise InputError(_("A ballot needs at least one part. Add another first."))
    record(election.organisation, actor, "vote.part_removed", election, part=str(contest))
    contest.delete()


@transaction.atomic
def set_district_rule(election: Election, actor: User, rule: str) -> None:
    election = lock(election, Act.EDIT)
    Election.objects.filter(pk=election.pk).update(district_rule=rule)
    record(election.organisation, actor, "vote.district_rule_changed", election, rule=rule)


def _rule_of(contest: Contest) -> dict[str, Any]:
    return {name: getattr(contest, name) for name in RULE_AND_LIMITS}


def _current(contest: Contest) -> Contest:
    current = Contest.objects.filter(pk=contest.pk).first()
    if current is None:
        raise InputError(_("Someone has just removed this part of the ballot."))
    return current


def _require_own_name(contest: Contest) -> None:
    """Voters tell parts apart by name. It also keeps a form sent twice from adding two."""
    others = contest.election.contests.exclude(pk=contest.pk)
    if district_key(str(contest)) in {district_key(str(other)) for other in others}:
        raise InputError(_("The ballot already has a part called “%(name)s”."), name=str(contest))
