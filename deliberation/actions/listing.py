"""The people of a meeting in person, who need no device."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from deliberation.actions import joining, seating, table_plans
from deliberation.actions.locking import lock_unfinished
from deliberation.actions.planning import log
from deliberation.models import Deliberation, Participant
from elections.models import Voter
from elections.roll import traits_of
from foundation.access.audit import describe
from foundation.access.models import User
from foundation.messages import InputError, _
from foundation.tables import plain_words

LONGEST_NAME = 60

describe(
    {
        "discussion.listed": gettext_lazy(
            "Listed people (%(number)s) for the discussion of “%(subject)s”."
        ),
        "discussion.marked_away": gettext_lazy(
            "Marked participant %(participant)s as away from the discussion of “%(subject)s”."
        ),
        "discussion.marked_back": gettext_lazy(
            "Marked participant %(participant)s as back in the discussion of “%(subject)s”."
        ),
        "discussion.unlisted": gettext_lazy(
            "Took participant %(participant)s off the list for the discussion of “%(subject)s”."
        ),
    }
)


class Guest(NamedTuple):
    name: str
    email: str = ""


def named_voters(deliberation: Deliberation) -> QuerySet[Voter]:
    return deliberation.election.voters.filter(name__gt="", revoked=False).order_by("pk")


def list_the_roll(deliberation: Deliberation, actor: User | None) -> int:
    """Returns how many were added."""
    voters = named_voters(deliberation)[: joining.MAX_PEOPLE + 1]
    return _add(deliberation, [_from_roll(deliberation, voter) for voter in voters], actor)


def list_guests(deliberation: Deliberation, guests: Sequence[Guest], actor: User | None) -> int:
    """A name that only one person on the roll has is taken to be theirs."""
    namesakes = defaultdict(list)
    names = [plain_words(guest.name) for guest in guests]
    for voter in named_voters(deliberation).filter(plain_name__in=names):
        namesakes[voter.plain_name].append(voter)
    people = []
    for guest, name in zip(guests, names, strict=True):
        if len(namesakes[name]) == 1:
            person = _from_roll(deliberation, namesakes[name][0])
        else:
            person = _listed(deliberation, f"listed:{name}", guest.name)
        person.call_email = guest.email or person.call_email
        people.append(person)
    return _add(deliberation, people, actor)


@transaction.atomic
def mark(participant: Participant, is_there: bool, actor: User | None) -> None:
    deliberation = lock_unfinished(participant.deliberation)
    participant.refresh_from_db()
    if participant.has_left != is_there:
        return
    if is_there:
        joining.come_back(participant)
        table_plans.fit_into_plans(deliberation)
        seating.seat_latecomer(participant)
    else:
        joining.leave(participant)
    act = "marked_back" if is_there else "marked_away"
    log(deliberation, actor, act, participant=participant.pk)


@transaction.atomic
def unlist(participant: Participant, actor: User | None) -> None:
    deliberation = lock_unfinished(participant.deliberation)
    if not unseen(deliberation).filter(pk=participant.pk).exists():
        raise InputError(_("That person has already taken part. Mark them as away instead."))
    log(deliberation, actor, "unlisted", participant=participant.pk)
    participant.delete()


def unseen(deliberation: Deliberation) -> QuerySet[Participant]:
    """Listed people of whom there is no record but the listing."""
    return deliberation.participants.filter(in_person=True, seen_at=None, seats=None)


@transaction.atomic
def _add(deliberation: Deliberation, people: Sequence[Participant], actor: User | None) -> int:
    """Whoever is there already stays as they are, so no chosen name is tied to a real one."""
    held = lock_unfinished(deliberation)
    known = set(held.participants.values_list("subject", flat=True))
    new = {person.subject: person for person in people if person.subject not in known}
    if len(known) + len(new) > joining.MAX_PEOPLE:
        raise InputError(
            _("A discussion holds at most %(most)s people, so nobody was added."),
            most=joining.MAX_PEOPLE,
        )
    if new:
        added = Participant.objects.bulk_create(new.values())
        table_plans.fit_into_plans(held)
        if (stage := held.current_stage()) and not stage.is_poll:
            seating.seat_newly_listed(stage, added)
        log(held, actor, "listed", number=len(new))
    return len(new)


def _from_roll(deliberation: Deliberation, voter: Voter) -> Participant:
    person = _listed(deliberation, joining.subject_of(voter), voter.name)
    person.traits, person.call_email = traits_of(voter), voter.email[:254]
    return person


def _listed(deliberation: Deliberation, subject: str, name: str) -> Participant:
    return Participant(
        deliberation=deliberation,
        subject=joining.subject_hash(deliberation, subject),
        name=name[:LONGEST_NAME],
        in_person=True,
    )
