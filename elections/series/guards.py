"""Finding the series that a URL names, for its organiser or for one of its members."""

from django.urls import reverse

from elections.models import Series
from elections.series.passes import PASSES
from foundation.access.place_guards import by_key, organisers_of, people_of


def overview_of(series: Series) -> str:
    return reverse("series:overview", args=[series.organisation.slug, series.key])


organiser_view = organisers_of(by_key(Series), overview_of)
member_view = people_of(Series, "members", PASSES, "series:join")
