"""What a model has learned, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from elections import formatting
from elections.engine.virtual.pairs import Value
from elections.engine.virtual.voting import EQUAL_WITHIN, score, terms
from elections.models import Series
from elections.virtual.features import Feature, Kind, features_as_read, values_in
from foundation.charts.bars import Bar, BarChart

if TYPE_CHECKING:
    from elections.engine.virtual.learning import Model


@dataclass(frozen=True)
class Lesson:
    feature: Feature
    sentence: str
    reach: float = 0
    """How far the feature moves the score, from the worst value on offer to the best."""
    is_clear: bool = False
    never_asked: Sequence[str] = ()


def lessons(model: "Model", series: Series) -> list[Lesson]:
    """The weightiest first."""
    values = values_in(series)
    found = [_lesson(model, f, values.get(f.key, [])) for f in features_as_read(series)]
    return sorted(found, key=lambda lesson: -lesson.reach)


def _lesson(model: "Model", feature: Feature, values: Sequence[Value]) -> Lesson:
    key = feature.key
    asked = [value for value in values if terms({key: value}).keys() <= model.weights.keys()]
    if len(values) < 2:
        return Lesson(feature, gettext("The options do not differ in this."))
    if len(asked) < 2:
        return Lesson(feature, gettext("It has not asked you about this yet."))
    ranked = sorted(asked, key=lambda value: -score(model.weights, {key: value}))
    best, worst = {key: ranked[0]}, {key: ranked[-1]}
    never_asked = [feature.shown(value) for value in values if value not in asked]
    if (reach := model.lead(best, worst)) <= EQUAL_WITHIN:
        return Lesson(feature, gettext("You do not seem to mind."), never_asked=never_asked)
    if feature.kind == Kind.CATEGORY:
        order = ", ".join(map(feature.shown, ranked))
        sentence = gettext("From most to least liked: %(order)s.") % {"order": order}
    elif feature.kind == Kind.YES_NO:
        sentence = gettext("You seem to prefer “%(value)s”.") % {"value": feature.shown(ranked[0])}
    elif model.weights[key] > 0:
        sentence = gettext("You seem to prefer it higher.")
    else:
        sentence = gettext("You seem to prefer it lower.")
    return Lesson(feature, sentence, reach, model.is_clear(best, worst), never_asked)


def chart(found: Sequence[Lesson]) -> BarChart | None:
    total = sum(lesson.reach for lesson in found)
    if not total or len(found) < 2:
        return None
    return BarChart(
        gettext("What matters most to you"),
        [
            Bar(x.feature.name, x.reach, formatting.percent(x.reach / total), marked=True)
            for x in found
        ],
        [gettext("Feature"), gettext("Share of what matters")],
        heading_level=3,
    )
