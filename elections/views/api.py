"""The read-only JSON API. It never looks at who is asking, so any site may call it."""

from collections.abc import Callable
from functools import wraps

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from elections import api
from elections.engine.record.documents import Document
from elections.models import Election

PAGE_SIZE = 50
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "*",
    "Allow": "GET, HEAD, OPTIONS",
    "Cache-Control": "no-cache",
}


def endpoint(view: Callable[..., Document]) -> Callable[..., JsonResponse]:
    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: str) -> JsonResponse:
        if request.method == "OPTIONS":
            return JsonResponse({}, headers=HEADERS)
        if request.method not in ("GET", "HEAD"):
            return JsonResponse({"error": "This API only reads."}, status=405, headers=HEADERS)
        try:
            return JsonResponse(view(request, **kwargs), headers=HEADERS)
        except Http404 as error:
            return JsonResponse({"error": str(error)}, status=404, headers=HEADERS)

    return answer


def _listed(key: str) -> Election:
    election = Election.objects.public().select_related("organisation").filter(key=key).first()
    if election is None:
        raise Http404("There is no public vote with this key.")
    return election


@endpoint
def votes(request: HttpRequest) -> Document:
    pages = Paginator(Election.objects.public().select_related("organisation"), PAGE_SIZE)
    try:
        page = pages.page(request.GET.get("page", 1))
    except InvalidPage:
        raise Http404(f"The pages are numbered from 1 to {pages.num_pages}.") from None
    return {
        "count": pages.count,
        "next": f"{request.path}?page={page.next_page_number()}" if page.has_next() else None,
        "votes": [api.summary(election) for election in page],
    }


@endpoint
def vote(request: HttpRequest, key: str) -> Document:
    return api.details(_listed(key))


@endpoint
def turnout(request: HttpRequest, key: str) -> Document:
    return api.turnout(_listed(key))


@endpoint
def results(request: HttpRequest, key: str) -> Document:
    election = _listed(key)
    if not election.has_public_totals:
        raise Http404("This vote has no published result.")
    return api.results(election)
