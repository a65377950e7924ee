"""What a series' options are described by, and how a value is written for a reader."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext, gettext_lazy

from elections import formatting
from elections.engine.virtual.pairs import Value, values_among
from elections.models import Series, SeriesOption

MOST_FEATURES = 12
MOST_CATEGORIES = 20


class Kind(TextChoices):
    NUMBER = "number", gettext_lazy("A number, such as a price")
    YES_NO = "yes_no", gettext_lazy("Yes or no, such as “outdoors”")
    CATEGORY = "category", gettext_lazy("One of a few words, such as a type of food")


@dataclass(frozen=True)
class Feature:
    key: str
    """Random, so that a renamed feature keeps what was learned and a new one inherits nothing."""
    name: str
    kind: str

    def shown(self, value: Value | None) -> str:
        if value is None:
            return gettext("Not given")
        if isinstance(value, bool):
            return gettext("Yes") if value else gettext("No")
        return self.word(value) if isinstance(value, str) else formatting.number(value)

    def word(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class _ReadFeature(Feature):
    named: Callable[[str], str]

    def word(self, value: str) -> str:
        return self.named(value)


def features_of(series: Series) -> list[Feature]:
    return [Feature(**each) for each in series.features]


def features_as_read(series: Series) -> list[Feature]:
    """In the member's language, and so only for showing."""
    named = series.named
    return [_ReadFeature(f.key, named(f.name), f.kind, named) for f in features_of(series)]


def is_described(option: SeriesOption, series: Series) -> bool:
    return bool(series.features) and all(f["key"] in option.features for f in series.features)


def values_in(series: Series) -> dict[str, list[Value]]:
    return values_among(series.options.values_list("features", flat=True))
