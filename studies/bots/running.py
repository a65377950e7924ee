"""Sending bots through a study. They move in turns, so groups fill with no real waiting."""

from collections.abc import Callable
from enum import Enum, auto
from hashlib import sha256
from random import Random
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone, translation

from foundation.live.news import publish
from foundation.messages import InputError, _
from studies import passes, visits
from studies.actions.ending import end
from studies.actions.enrolling import assign, enrol
from studies.actions.locks import lock_study
from studies.bots.bot import Bot, NotYet
from studies.bots.timing import make_up_times
from studies.definition.bots import Bots
from studies.models import Mode, Participant, Version
from studies.visits import Visit

ARRIVALS_A_ROUND = 10
PATIENCE = 40
"""Rounds in which no bot leaves a page, before those who wait take it that their time is up."""
MOST_TRIES = 30


class Turn(Enum):
    MOVED = auto()
    WAITED = auto()
    ENDED = auto()


def send_bots(
    version: Version,
    number: int,
    seed: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
    behaviour: Bots | None = None,
) -> None:
    """`behaviour` takes the place of the design's own `bots`."""
    design = version.design.model_copy(update={"bots": behaviour} if behaviour else {})
    earlier = version.study.participants.filter(mode=Mode.SIMULATED).count()
    walkers: list[_Walker] = []
    arrived = idle_rounds = 0
    while walkers or arrived < number:
        newcomers = range(arrived, min(number, arrived + ARRIVALS_A_ROUND))
        walkers += [_Walker(version, Bot(design, f"{seed}/{earlier + n}"), n) for n in newcomers]
        arrived = newcomers.stop
        with translation.override(translation.get_language()):  # Each request sets its own.
            turns = [walker.take_turn(gives_up=idle_rounds >= PATIENCE) for walker in walkers]
        is_idle = not newcomers and set(turns) == {Turn.WAITED}
        idle_rounds = idle_rounds + 1 if is_idle else 0
        walkers = [w for w, turn in zip(walkers, turns, strict=True) if turn != Turn.ENDED]
        progress(arrived - len(walkers), number)
    publish(f"study:{version.study_id}")


class _Walker:
    """A bot on its way through the pages."""

    def __init__(self, version: Version, bot: Bot, arrival: int) -> None:
        self.bot, self.arrival = bot, arrival
        # Shuffles follow from the key, so it must follow from the seed.
        key = "b" + sha256(f"{version.study.seed}/{bot.seed}".encode()).hexdigest()[:11]
        self.participant = enrol(version, Mode.SIMULATED, key=key)
        welcome = HttpResponse()
        passes.let_in(welcome, self.participant)
        bot.browser.cookies.update(welcome.cookies)
        self.url = reverse("studies:page", args=[version.study.key])
        fate = Random(f"{bot.seed}:fate")
        self.stops_at = fate.random() if fate.random() < bot.design.bots.dropout else None
        self.tries = 0
        self.is_shown = False
        self.waits_on: Visit | None = None

    def take_turn(self, *, gives_up: bool) -> Turn:
        visit, self.waits_on = self.waits_on or self._look(), None
        if visit and self._drops_out(visit):
            self._draw_arm()  # So that a pilot's arms add up to the number of bots.
            end(self.participant, Participant.Status.DROPPED)
            visit = None
        if visit is None:
            make_up_times(self.participant, self.bot, self.arrival)
            return Turn.ENDED
        self.bot.condition = visit.page.condition.name if visit.page.condition else ""
        visit = self._with_arm(visit)
        self.bot.values = visit.values
        try:
            answers = visit.page.step.as_bot(self.bot, visit)
        except NotYet:
            if not gives_up:
                self.waits_on = visit
                return Turn.WAITED
            answers = {}
        self._send(visit, answers)
        return Turn.MOVED

    def _look(self) -> Visit | None:
        if self.is_shown:
            self._restart_clock()
        while not self.is_shown:
            response = self.bot.browser.get(self.url)
            self._check(response.status_code)
            self.is_shown = response.get("Location") != self.url
        self.participant.refresh_from_db(fields=["status", "arm", "orders", "assigned_at"])
        return visits.current_visit(self.participant)

    def _restart_clock(self) -> None:
        """Other bots' turns must not use up this one's time."""
        self.participant.pages.filter(done_at=None).update(shown_at=timezone.now())

    def _with_arm(self, visit: Visit) -> Visit:
        """Arms are drawn as late as they can be, but an effect on this page may depend on one."""
        if self.participant.assigned_at:
            return visit
        names = (variable.name for variable in visit.page.step.variables())
        if not any(any(self.bot.effects_on(name, self.bot.condition)) for name in names):
            return visit
        self._draw_arm()
        return visits.current_visit(self.participant) or visit

    def _draw_arm(self) -> None:
        if not self.participant.assigned_at:
            with transaction.atomic():
                lock_study(self.participant.study_id)
                assign(self.participant)

    def _drops_out(self, visit: Visit) -> bool:
        """On any page after the first, each as likely."""
        if self.stops_at is None:
            return False
        keys = [page.key for page in visits.pages_of(self.participant)]
        return keys.index(visit.page.key) >= min(
            1 + int(self.stops_at * (len(keys) - 1)), len(keys) - 1
        )

    def _send(self, visit: Visit, answers: dict[str, Any]) -> None:
        if visit.deadline:
            self._restart_clock()
        response = self.bot.browser.post(self.url, {**answers, "page": visit.page.key})
        self._check(response.status_code)
        self.is_shown = response.status_code != 302
        self.tries = self.tries + 1 if self.is_shown else 0
        if self.tries >= MOST_TRIES:
            raise InputError(
                _("A bot could not get past the step “%(step)s”. Try it in a preview."),
                step=visit.page.step.name,
            )

    def _check(self, status: int) -> None:
        if status not in (200, 302, 422):
            raise InputError(_("A page turned a bot away, with status %(status)s."), status=status)
