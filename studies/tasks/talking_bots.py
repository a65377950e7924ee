"""Bots in a discussion. They use its real pages, and are its clock, so nobody really waits."""

from typing import TYPE_CHECKING

from django.http import HttpResponse
from django.urls import reverse

from deliberation import passes, presence
from deliberation.actions import course
from deliberation.models import Deliberation, Participant, Stage
from studies.bots.bot import Bot, NotYet
from studies.tasks.discussions import is_over_for

if TYPE_CHECKING:
    from studies.steps.deliberation import Deliberate
    from studies.visits import Visit

_TURNS_IN_THE_LOBBY = 4
"""The rest of a group may still have pages to get through."""
_REMARKS = (
    "(Bot) I would put “{}” first.",
    "(Bot) I think that “{}” would help the most people.",
    "(Bot) I have heard you all, and I still like “{}” best.",
)


def take_a_turn(step: "Deliberate", bot: Bot, visit: "Visit", person: Participant) -> None:
    """Raises `NotYet` until the discussion is over.

    Bots move in turns. So when one finds that it has already done its part in this stage, all the
    others have had their chance, and the stage can end.
    """
    if is_over_for(person):
        return
    talk = person.deliberation
    stage = talk.current_stage()
    turns = bot.memory.get(_place(talk, stage), 0)
    assert isinstance(turns, int)
    if turns >= (1 if stage else _TURNS_IN_THE_LOBBY):
        presence.touch_all(talk.participants.values_list("pk", flat=True))
        course.move_on(talk, stage)
        stage = talk.current_stage()
        if stage is None:
            return
    bot.memory[_place(talk, stage)] = turns + 1
    if stage:
        carrier = HttpResponse()
        passes.let_in(carrier, person)
        bot.browser.cookies.update(carrier.cookies)
        (_answer if stage.is_poll else _talk)(step, bot, visit, person, stage)
    raise NotYet


def _place(talk: Deliberation, stage: Stage | None) -> str:
    return f"discussion:{talk.pk}:{stage.pk if stage else 'lobby'}"


def _favourites(step: "Deliberate", bot: Bot, visit: "Visit", after: bool) -> list[str]:
    def liking(name: str) -> float:
        first = bot.tendency(visit.page.column(f"{step.name}_before_{name}"))
        return first + after * bot.tendency(visit.page.column(f"{step.name}_after_{name}"))

    return sorted((option.name for option in step.options), key=liking, reverse=True)


def _answer(step: "Deliberate", bot: Bot, visit: "Visit", person: Participant, poll: Stage) -> None:
    number = min(step.max_choices or len(step.options), max(1, len(step.options) // 2))
    ticks = _favourites(step, bot, visit, poll.kind == Stage.Kind.CLOSING_POLL)[:number]
    address = reverse("deliberation:poll", args=[person.deliberation.key, poll.pk])
    bot.browser.post(address, {"approved": ticks})


def _talk(step: "Deliberate", bot: Bot, visit: "Visit", person: Participant, stage: Stage) -> None:
    seat = person.seats.held().first()
    if seat is None:
        return
    best = _favourites(step, bot, visit, after=False)[0]
    title = next(option.title for option in step.options if option.name == best)
    address = reverse("deliberation:room", args=[person.deliberation.key, seat.room_id])
    is_talkative = bot.tendency(visit.page.column(f"{step.name}_messages")) > 0.5
    for number in range(1 + is_talkative):
        said = {"text": bot.random.choice(_REMARKS).format(title), "form_key": str(number)}
        bot.browser.post(address, said, headers={"HX-Request": "true"})
