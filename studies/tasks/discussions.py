"""A group's own deliberation: making it, joining it, and erasing people from it."""

from datetime import timedelta
from random import Random
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from deliberation.actions import course, joining, planning
from deliberation.actions.erasing import erase_participant
from deliberation.models import Deliberation, PollAnswer, Recommendation, Stage
from deliberation.models import Participant as Person
from elections.models import Contest, Election, Option
from foundation.access.codes import keyed_hash
from foundation.database import forget_history
from studies.models import Mode, Speaker, Study

if TYPE_CHECKING:
    from studies.steps.deliberation import Deliberate
    from studies.visits import Visit


def speaker_of(visit: "Visit") -> Speaker | None:
    speakers = Speaker.objects.filter(participant=visit.participant, page=visit.page.key)
    return speakers.select_related("person__deliberation").first()


def speakers_in(study: Study, mode: str) -> QuerySet[Speaker]:
    return Speaker.objects.filter(participant__study=study, participant__mode=mode)


def is_over_for(person: Person) -> bool:
    return person.has_left or not person.deliberation.takes_people


@transaction.atomic
def join(step: "Deliberate", visit: "Visit", group: str, size: int) -> Speaker | None:
    """The first of a group to come makes its discussion, and the last starts it.

    None for someone who comes when it is over.
    """
    participant = visit.participant
    assert participant
    Study.objects.select_for_update(no_key=True).get(pk=visit.study.pk)
    if speaker := speaker_of(visit):
        return speaker
    key = keyed_hash("study-discussion", f"{visit.study.key}:{visit.page.key}:{group}")[:12]
    speakers = speakers_in(visit.study, participant.mode)
    talk = Deliberation.objects.filter(election__key=key).first()
    if talk is None:
        number = 1 + (speakers.aggregate(last=Max("discussion"))["last"] or 0)
        talk = _make(step, visit, key, number)
    elif talk.takes_people:
        number = speakers.filter(person__deliberation=talk)[0].discussion
    else:
        return None
    place = talk.participants.count() + 1
    name = gettext("Person %(number)s") % {"number": place}
    traits = {column: str(visit.values.get(column, "")) for column in step.mix_by}
    person = joining.join(talk, f"study:{participant.key}", name, traits)
    if place >= size:
        course.advance(talk, None, None)
    return participant.speakers.create(page=visit.page.key, person=person, discussion=number)


def _make(step: "Deliberate", visit: "Visit", key: str, number: int) -> Deliberation:
    assert visit.participant
    study, is_preview = visit.study, visit.participant.mode == Mode.PREVIEW
    title = step.title or visit.design.title
    election = Election.objects.create(
        organisation=study.organisation,
        key=key,
        title=title[:200],
        translations=visit.words.for_row(title=title),
        timezone=study.organisation.timezone,
        currency=step.currency,
        host_address=reverse("studies:page", args=[study.key]),
    )
    contest = Contest.objects.create(election=election, **step.contest_fields())
    options = step.option_rows(visit.words)
    for option in options:
        option.contest = contest
    Option.objects.bulk_create(options)
    rounds = [
        {
            "kind": Stage.Kind.ROUND,
            "title": one.title[:200],
            "agenda": one.agenda,
            "translations": visit.words.for_row(title=one.title, agenda=one.agenda),
            "minutes": 1 if is_preview else one.minutes,
        }
        for one in step.rounds
    ]
    opening, closing = (
        {"kind": kind, "minutes": step.poll_minutes}
        for kind in (Stage.Kind.OPENING_POLL, Stage.Kind.CLOSING_POLL)
    )
    seed = f"{study.seed}:{visit.participant.mode}:{number}"
    talk = planning.attach(
        election,
        None,
        [opening, *rounds, closing],
        grouping=step.grouping_under(visit.values),
        room_size=step.room_size,
        mix_by=list(step.mix_by),
        mix_by_opinion=not step.mix_by,
        seed=Random(seed).getrandbits(30),
        starts_at=timezone.now() + timedelta(seconds=step.lobby_seconds),
    )
    course.open_lobby(talk, None)
    return talk


def erase_speaker(instance: Speaker, **_signal: Any) -> None:
    """After a speaker is deleted, for any reason. The last takes the discussion along."""
    person = Person.objects.filter(pk=instance.person_id).select_related("deliberation").first()
    if person is None:
        return
    talk = person.deliberation
    if not Speaker.objects.filter(person__deliberation=talk).exists():
        Election.objects.filter(pk=talk.election_id).delete()
        forget_history()
        return
    PollAnswer.objects.filter(stage__deliberation=talk, pseudonym=person.pseudonym).delete()
    # Outside a study a wording that others took up would stay, but consent promised more.
    Recommendation.objects.filter(author=person).delete()
    person.amendments.all().delete()
    erase_participant(person)
