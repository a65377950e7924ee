"""From the answers of a comfort study to the people of a simulated office."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from django.utils.translation import gettext

from comfort.crowds import Crowd
from foundation.access.guards import permissions_in
from foundation.access.models import Organisation, User
from foundation.access.permissions import Permission
from foundation.messages import InputError
from foundation.tables.writing import write_csv
from studies import datasets
from studies.definition.design import Design
from studies.models import Mode, Participant, Study

if TYPE_CHECKING:
    from comfort.engine.control import Person

SOURCE = "study"
WISHES = ("morning", "afternoon", "evening")
HABITS = ("arrives", "stays", "asks_a_week")


def applies_to(design: Design) -> bool:
    columns = design.columns
    return all(name in columns and columns[name].variable.is_numeric for name in WISHES)


def crowd_key(study: Study, mode: str) -> str:
    return study.key if mode == Mode.REAL else f"{study.key}-bots"


def people(study: Study, mode: str) -> "list[Person]":
    """Everybody whom the study's own exclusions keep, and whose answers make a possible day."""
    frame = datasets.load(study, mode).included()
    found = []
    for _pk, row in frame.filter([*WISHES, *HABITS, "has_priority"]).iterrows():
        with suppress(InputError, KeyError):
            found.append(_person(row.dropna().to_dict()))
    return found


def _person(answers: Mapping[str, Any]) -> "Person":
    from comfort.engine.control import Person

    morning, afternoon, evening = (float(answers[name]) for name in WISHES)
    habits = {k: round(v) for k, v in answers.items() if k in HABITS and not isinstance(v, str)}
    arrives = habits.get("arrives", Person.arrives)
    return Person(
        (morning, afternoon, evening),
        arrives=arrives,
        leaves=min(24, arrives + habits.get("stays", Person.leaves - Person.arrives)),
        asks_a_week=habits.get("asks_a_week", Person.asks_a_week),
        has_priority=answers.get("has_priority") == "yes",
    )


def write(crowd: "list[Person]", file: IO[bytes]) -> None:
    """As `cmas comfort simulate --people` reads them."""
    rows = (
        (*p.temperatures, p.arrives, p.leaves, p.asks_a_week, "yes" if p.has_priority else "no")
        for p in crowd
    )
    write_csv(file, (*WISHES, "arrives", "leaves", "asks_a_week", "has_priority"), rows)


def crowds(organisation: Organisation, user: User) -> Iterator[Crowd]:
    """Only a study's own team may use its answers. People and bots are never mixed."""
    if Permission.RUN_STUDIES not in permissions_in(organisation, user):
        return
    labels = {
        Mode.REAL: gettext("The people of the study “%(title)s”"),
        Mode.SIMULATED: gettext("The bots of the study “%(title)s”"),
    }
    for study in organisation.studies.filter(team=user):
        for mode, label in labels.items():
            last = study.participants.filter(mode=mode, status=Participant.Status.COMPLETED).last()
            if last and applies_to(last.version.design):
                title = label % {"title": study.title}
                yield Crowd(crowd_key(study, mode), title, partial(people, study, mode))
