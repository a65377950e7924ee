"""Where personal models appear in a series' pages, closing and data rights."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext

from elections.engine.virtual.pairs import Profile
from elections.models import Series, SeriesMember, SeriesRound, Taste
from elections.series import hooks
from elections.virtual import describing, teaching, voting
from elections.virtual.features import features_of, is_described
from foundation.access.audit import describe


def register() -> None:
    describe(describing.SENTENCES)
    hooks.on_member_page.register(_invitation)
    hooks.on_open_round.register(_intention)
    hooks.on_overview.register(_for_the_organiser)
    hooks.before_deciding.append(voting.vote_for_the_absent)
    hooks.on_forgetting.append(teaching.forget)
    hooks.exports.append(_export)


def _cached_taste(member: SeriesMember) -> Taste | None:
    return getattr(member, "taste", None)


def _invitation(request: HttpRequest, member: SeriesMember) -> str:
    series, taste = member.series, _cached_taste(member)
    if not taste and (not series.features or series.ended_at or member.has_left):
        return ""
    return render_to_string("elections/virtual/invitation.html", {"series": series, "taste": taste})


def _intention(request: HttpRequest, member: SeriesMember, round: SeriesRound) -> str:
    taste = _cached_taste(member)
    if not (taste and taste.approves):
        return ""
    context = {"intention": voting.intention(taste, member.series, round)}
    return render_to_string("elections/virtual/on_round.html", context)


def _for_the_organiser(request: HttpRequest, series: Series) -> str:
    if series.ended_at:
        return ""
    due = series.options.filter(rounds__state__in=[SeriesRound.State.DRAFT, SeriesRound.State.OPEN])
    missing = sum(not is_described(option, series) for option in due.distinct())
    context = {"series": series, "missing": missing}
    return render_to_string("elections/virtual/on_overview.html", context)


def _export(member: SeriesMember) -> dict[str, object]:
    taste = teaching.taste_of(member)
    if not taste.answers:
        return {}
    names = {feature.key: feature.name for feature in features_of(member.series)}

    def named(profile: Profile) -> Profile:
        found = {}
        for term, value in profile.items():
            key, sign, category = term.partition("=")
            name = names.get(key) or gettext("Removed feature %(key)s") % {"key": key}
            found[name + sign + category] = value
        return found

    answers = [
        {"first": named(each.first), "second": named(each.second), "for_first": each.for_first}
        for each in taste.comparisons
    ]
    weights = named(taste.weights)
    return {"model": {"approves": taste.approves, "weights": weights, "comparisons": answers}}
