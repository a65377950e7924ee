"""The organiser's actions: choosing features, and giving each option its values."""

import secrets
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext_lazy

from elections.engine.virtual.pairs import Profile, values_among
from elections.models import Series, SeriesOption
from elections.series.actions.locking import lock, log
from elections.virtual.features import MOST_CATEGORIES, MOST_FEATURES, Feature, features_of
from foundation.access.models import User
from foundation.messages import InputError, _

SENTENCES = {
    "series.feature_added": gettext_lazy("Added the feature “%(name)s” to “%(subject)s”."),
    "series.feature_renamed": gettext_lazy(
        "Renamed the feature “%(old)s” of “%(subject)s” to “%(name)s”."
    ),
    "series.feature_removed": gettext_lazy("Removed the feature “%(name)s” from “%(subject)s”."),
    "series.described": gettext_lazy("Described “%(option)s” in “%(subject)s” as %(values)s."),
}


def _store(series: Series, features: list[Feature]) -> None:
    if len({feature.name.casefold() for feature in features}) < len(features):
        raise InputError(_("Another feature has that name already."))
    series.features = [asdict(feature) for feature in features]
    series.save(update_fields=["features"])


@transaction.atomic
def add_feature(series: Series, actor: User, name: str, kind: str) -> None:
    features = features_of(lock(series))
    if any((feature.name, feature.kind) == (name, kind) for feature in features):
        return
    if len(features) >= MOST_FEATURES:
        raise InputError(_("A series can have %(most)s features at most."), most=MOST_FEATURES)
    _store(series, [*features, Feature(secrets.token_hex(4), name, kind)])
    log(series, actor, "feature_added", name=name)


@transaction.atomic
def rename_feature(series: Series, actor: User, feature: Feature, name: str) -> None:
    renamed = Feature(feature.key, name, feature.kind)
    _store(series, [renamed if f.key == feature.key else f for f in features_of(lock(series))])
    log(series, actor, "feature_renamed", old=feature.name, name=name)


@transaction.atomic
def remove_feature(series: Series, actor: User, feature: Feature) -> None:
    _store(series, [f for f in features_of(lock(series)) if f.key != feature.key])
    options = list(series.options.all())
    for option in options:
        option.features.pop(feature.key, None)
    SeriesOption.objects.bulk_update(options, ["features"], batch_size=200)
    log(series, actor, "feature_removed", name=feature.name)


@transaction.atomic
def describe_option(series: Series, actor: User, option: SeriesOption, given: Profile) -> None:
    features = features_of(lock(series))
    if given.keys() != {feature.key for feature in features}:
        raise InputError(_("The features changed a moment ago. Check the form and save it again."))
    in_use = values_among(series.options.exclude(pk=option.pk).values_list("features", flat=True))
    profile = dict(given)
    for feature in features:
        if isinstance(word := given[feature.key], str):
            spelled = {str(each).casefold(): each for each in in_use.get(feature.key, ())}
            profile[feature.key] = spelled.setdefault(word.casefold(), word)
            if len(spelled) > MOST_CATEGORIES:
                raise InputError(
                    _("“%(name)s” has %(most)s different words already. Use one of those."),
                    name=feature.name,
                    most=MOST_CATEGORIES,
                )
    series.options.filter(pk=option.pk).update(features=profile)
    values = "; ".join(f"{f.name}: {f.shown(profile[f.key])}" for f in features)
    log(series, actor, "described", option=option.name, values=values)
