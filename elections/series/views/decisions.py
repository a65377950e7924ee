"""What was decided and why. Members and organisers read the same pages, each in their frame."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from elections.models import Series, SeriesMember, SeriesRound
from elections.series import deciding, downloads, shares
from elections.series.views.pages import page

type Reader = Series | SeriesMember


def _split(reader: Reader) -> tuple[Series, SeriesMember | None]:
    return (reader, None) if isinstance(reader, Series) else (reader.series, reader)


def _decided(series: Series) -> QuerySet[SeriesRound]:
    rounds = series.rounds.filter(state=SeriesRound.State.DECIDED)
    return rounds.select_related("winner", "majority_winner").order_by("-number")


def latest_decisions(series: Series) -> list[SeriesRound]:
    return list(_decided(series).defer("account")[:3])


def listing(request: HttpRequest, reader: Reader) -> HttpResponse:
    series, member = _split(reader)
    everyone = shares.records(series)
    own = shares.own_record(member, everyone) if member else None
    context = {
        "page": Paginator(_decided(series).defer("account"), 25).get_page(request.GET.get("page")),
        "own": own,
        "chart": everyone and shares.chart(series, everyone, own).render(),
    }
    return page(request, reader, "decisions", context)


def _supporters(round: SeriesRound) -> dict[int, list[str]]:
    names = defaultdict(list)
    for name, options in round.approvals.order_by("member").values_list("member__name", "options"):
        for option in options:
            names[option].append(name)
    return names


def decision(request: HttpRequest, reader: Reader, number: int) -> HttpResponse:
    series, member = _split(reader)
    round = get_object_or_404(_decided(series).prefetch_related("options"), number=number)
    options, standings = round.options.all(), deciding.step_of(round).standings
    asked = next((o for o in options if str(o.pk) == request.GET.get("why-not")), None)
    own = member and shares.own_approvals(member).filter(round=round).first()
    names = _supporters(round) if series.is_named else {}
    context = {
        "round": round,
        "reasons": deciding.reasons(round),
        "asked": asked,
        "answer": asked and deciding.reasons(round, asked),
        "own": own,
        "approved": [option.name for option in options if own and option.pk in own.options],
        "rows": [(o, standings[str(o.pk)], names.get(o.pk, [])) for o in options],
        "has_weights": any(s.weight != s.supporters for s in standings.values()),
    }
    return page(request, reader, "decision", context)


def decisions_file(request: HttpRequest, reader: Reader) -> FileResponse:
    return downloads.decisions(_split(reader)[0])


def approvals_file(request: HttpRequest, reader: Reader) -> FileResponse:
    series = _split(reader)[0]
    if not series.is_named:
        raise Http404
    return downloads.approvals(series)
