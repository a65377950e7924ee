"""Made-up features for the demo's lunches, so that a visitor can teach a model."""

from elections.models import Series
from elections.virtual import describing
from elections.virtual.features import Kind, features_of
from foundation.access.models import User

_FEATURES = {
    "Price in euros": Kind.NUMBER,
    "Minutes to walk": Kind.NUMBER,
    "Seats outside": Kind.YES_NO,
    "Type of meal": Kind.CATEGORY,
}
_LUNCHES: dict[str, tuple[float | str, ...]] = {
    "Pizza": (9.0, 5.0, True, "Hearty"),
    "Curry": (12.0, 15.0, False, "Spicy"),
    "Sushi": (18.0, 10.0, False, "Light"),
    "Salad bar": (7.0, 20.0, True, "Light"),
}


def describe_lunches(series: Series, user: User) -> None:
    for name, kind in _FEATURES.items():
        describing.add_feature(series, user, name, kind.value)
    keys = [feature.key for feature in features_of(series)]
    for option in series.options.all():
        profile = dict(zip(keys, _LUNCHES[option.name], strict=True))
        describing.describe_option(series, user, option, profile)
