"""Why each option won or lost, alone or beside another."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from elections.views.pages import site_address
from explanations import pairs
from explanations.accounts import MOST_SENTENCES, accounts_of
from explanations.forms import PairForm
from explanations.pictures.votes import overlap
from explanations.queries import Explained
from explanations.searching import matches
from explanations.views.guards import page, result_view


@require_safe
@result_view
def options(request: HttpRequest, explained: Explained) -> HttpResponse:
    words = request.GET.get("words", "").strip()
    keys = [*explained.losers, *explained.winners]
    found = [key for key in keys if matches(explained.options[key], words)]
    shown = Paginator(found, MOST_SENTENCES).get_page(request.GET.get("page"))
    return page(
        request,
        "options",
        explained,
        words=words,
        shown=shown,
        accounts=accounts_of(explained, shown),
        pairs=pairs.surprises(explained),
    )


@require_safe
@result_view
def option(request: HttpRequest, explained: Explained, option: int) -> HttpResponse:
    keys = [key for key, row in explained.options.items() if row.pk == option]
    if not keys:
        raise Http404
    (account,) = accounts_of(explained, keys)
    election, contest = explained.election, explained.contest
    return page(
        request,
        "option",
        explained,
        account=account,
        pairs=pairs.pairs_for(explained, account.key),
        address=site_address(request, "explanations:option", election.key, contest.pk, option),
    )


@require_safe
@result_view
def compare(request: HttpRequest, explained: Explained) -> HttpResponse:
    form = PairForm(explained, request.GET if request.GET.keys() & {"one", "other"} else None)
    if not form.is_valid():
        return page(request, "compare", explained, form=form, pairs=pairs.surprises(explained))
    both = accounts_of(explained, form.cleaned_data.values())
    first, second = sorted(both, key=lambda account: not account.won)
    answer, picture = [], None
    if first.row and second.row:
        answer = explained.narrator.contrast(first.row.reason, second.row.reason)
        picture = None if second.won else overlap(explained.facts, second.row.reason, first.key)
    context = {"first": first, "second": second, "answer": answer, "overlap": picture}
    return page(request, "compare", explained, form=form, **context)
