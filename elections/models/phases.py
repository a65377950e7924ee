"""The life of a vote. Each phase declares what it allows; nothing else compares phases."""

from enum import Enum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Phase(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    PAUSED = "paused", _("Paused")
    CLOSED = "closed", _("Closed")
    PUBLISHED = "published", _("Published")
    ANNULLED = "annulled", _("Annulled")


class Act(Enum):
    EDIT = auto()
    MAKE_CODES = auto()
    OPEN = auto()
    CAST = auto()
    STRIKE_OFF = auto()
    ENTER_PAPER = auto()
    PAUSE = auto()
    RESUME = auto()
    EXTEND = auto()
    WITHDRAW = auto()
    ANNUL = auto()
    CLOSE = auto()
    COUNT = auto()
    SEE_TOTALS = auto()
    PUBLISH = auto()
    SEE_IN_PUBLIC = auto()
    SEE_TOTALS_IN_PUBLIC = auto()


RUNNING = {
    Act.MAKE_CODES,
    Act.STRIKE_OFF,
    Act.ENTER_PAPER,
    Act.EXTEND,
    Act.WITHDRAW,
    Act.CLOSE,
    Act.ANNUL,
    Act.SEE_IN_PUBLIC,
}
OVER = {Act.SEE_TOTALS, Act.ANNUL, Act.SEE_IN_PUBLIC}

ALLOWED: dict[str, set[Act]] = {
    Phase.DRAFT: {Act.EDIT, Act.MAKE_CODES, Act.OPEN},
    Phase.OPEN: RUNNING | {Act.CAST, Act.PAUSE},
    Phase.PAUSED: RUNNING | {Act.RESUME},
    Phase.CLOSED: OVER | {Act.ENTER_PAPER, Act.COUNT, Act.PUBLISH},
    Phase.PUBLISHED: OVER | {Act.SEE_TOTALS_IN_PUBLIC},
    Phase.ANNULLED: {Act.SEE_IN_PUBLIC},
}


def phases_allowing(act: Act) -> list[str]:
    return [phase for phase, acts in ALLOWED.items() if act in acts]
