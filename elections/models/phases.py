"""The life of a vote. Each phase declares what it allows; nothing else compares phases."""

from enum import Enum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Phase(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    CLOSED = "closed", _("Closed")
    PUBLISHED = "published", _("Published")


class Act(Enum):
    EDIT = auto()
    MAKE_CODES = auto()
    OPEN = auto()
    CAST = auto()
    CLOSE = auto()
    COUNT = auto()
    SEE_TOTALS = auto()
    PUBLISH = auto()
    SEE_IN_PUBLIC = auto()
    SEE_TOTALS_IN_PUBLIC = auto()


ALLOWED: dict[str, set[Act]] = {
    Phase.DRAFT: {Act.EDIT, Act.MAKE_CODES, Act.OPEN},
    Phase.OPEN: {Act.MAKE_CODES, Act.CAST, Act.CLOSE, Act.SEE_IN_PUBLIC},
    Phase.CLOSED: {Act.COUNT, Act.SEE_TOTALS, Act.PUBLISH, Act.SEE_IN_PUBLIC},
    Phase.PUBLISHED: {Act.SEE_TOTALS, Act.SEE_IN_PUBLIC, Act.SEE_TOTALS_IN_PUBLIC},
}


def phases_allowing(act: Act) -> list[str]:
    return [phase for phase, acts in ALLOWED.items() if act in acts]
