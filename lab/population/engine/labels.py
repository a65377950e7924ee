"""What labels mean: ranges of numbers, genders, places in a household, kinds of household."""

import re
from enum import IntEnum
from itertools import pairwise

from foundation.messages import InputError, _
from foundation.tables import plain_words
from foundation.tables.text import excerpt
from lab.engine.tables import folded

OLDEST = 120

type Span = tuple[int, int]
"""From and to, both included."""

_UNITS = re.compile(r"\b(aged?|years?|yrs?|old|jaar|persons?|people|children|child|in household)\b")
_BETWEEN = re.compile(r"(\d{1,3})(?: ?(?:[-‐‑‒–—−_]|to|tot) ?(\d{1,3}))?")
_FROM = re.compile(r"(?:>=|≥) ?(\d{1,3})|(\d{1,3}) ?(?:\+|plus|(?:and|or|of) [a-z]+)")
_UNDER = re.compile(r"(?:<|under|below|less than|younger than) ?(\d{1,3})")
_UP_TO = re.compile(r"(?:<=|≤|up to) ?(\d{1,3})|(\d{1,3}) (?:and|or) (?:under|younger|less|fewer)")
_OVER = re.compile(r"(?:>|over|above|more than|older than) ?(\d{1,3})")
_FEMALE = {"female", "females", "f", "woman", "women", "vrouw", "vrouwen"}
_FEMALE |= {"frauen", "weiblich", "femmes", "mujeres", "kobiety"}
_MALE = {"male", "males", "m", "man", "men", "mannen"}
_MALE |= {"manner", "mannlich", "hommes", "hombres", "mezczyzni"}


class Role(IntEnum):
    CHILD = 0
    SINGLE = 1
    PARTNER = 2
    LONE_PARENT = 3
    OTHER = 4


class Kind(IntEnum):
    SINGLE = 0
    COUPLE = 1
    COUPLE_WITH_CHILDREN = 2
    LONE_PARENT = 3


def span_of(label: str) -> Span | None:
    text = " ".join(_UNITS.sub("", folded(label)).split())
    if found := _BETWEEN.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
    elif found := _UP_TO.fullmatch(text):
        low, high = 0, int(found[1] or found[2])
    elif found := _FROM.fullmatch(text):
        low, high = int(found[1] or found[2]), OLDEST
    elif found := _UNDER.fullmatch(text):
        low, high = 0, int(found[1]) - 1
    elif found := _OVER.fullmatch(text):
        low, high = int(found[1]) + 1, OLDEST
    else:
        return None
    return (low, high) if low <= high <= OLDEST else None


def spans_of(labels: list[str], column: str) -> list[Span]:
    """Of labels in rising order. In “0-5, 5-10” the first ends at 4."""
    spans = []
    for label in labels:
        if (span := span_of(label)) is None:
            raise InputError(
                _("“%(label)s” in “%(column)s” is not a number or a range, like 7, 15-24 or 65+."),
                label=excerpt(label),
                column=excerpt(column),
            )
        spans.append(span)
    if len(spans) > 1 and all(one[0] < one[1] == after[0] for one, after in pairwise(spans)):
        return [(low, high - 1) for low, high in spans[:-1]] + spans[-1:]
    for place, (one, after) in enumerate(pairwise(spans)):
        if one[1] >= after[0]:
            raise InputError(
                _("“%(one)s” and “%(other)s” overlap in “%(column)s”. Remove any subtotals."),
                one=excerpt(labels[place]),
                other=excerpt(labels[place + 1]),
                column=excerpt(column),
            )
    return spans


def label_key(label: str) -> str:
    """The same for “Non-western” and “non_western”, and for “0–14” and “0 to 14”."""
    if span := span_of(label):
        return f"{span[0]}-{span[1]}"
    return " ".join(re.sub(r"[-‐–_]", " ", folded(label)).split())


def is_female(label: str) -> bool | None:
    word = plain_words(label)
    return word in _FEMALE if word in _FEMALE | _MALE else None


def role_of(label: str) -> Role:
    words = set(plain_words(label).split())
    if words & {"couple", "partner", "married", "cohabiting", "spouse"}:
        return Role.PARTNER
    if words & {"parent", "mother", "father"} and words & {"single", "lone", "one"}:
        return Role.LONE_PARENT
    if words & {"child", "children", "son", "daughter"}:
        return Role.CHILD
    return Role.SINGLE if words & {"single", "alone"} else Role.OTHER


def kinds_of(label: str) -> frozenset[Kind]:
    """The households that a label such as “with children” covers. Empty if it is not known."""
    words = set(plain_words(label).split())
    if words & {"parent", "parents", "mother", "father"} and words & {"single", "lone", "one"}:
        return frozenset({Kind.LONE_PARENT})
    if words & {"single", "alone"} or {"one", "person"} <= words:
        return frozenset({Kind.SINGLE})
    children = words & {"child", "children", "kids"}
    if "childless" in words or (children and words & {"without", "no"}):
        return frozenset({Kind.COUPLE})
    if words & {"couple", "couples", "married", "cohabiting"}:
        return frozenset({Kind.COUPLE_WITH_CHILDREN, *(() if children else (Kind.COUPLE,))})
    return frozenset({Kind.COUPLE_WITH_CHILDREN, Kind.LONE_PARENT} if children else ())
