"""What anyone can read, without signing in."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from foundation.access.models import Organisation
from foundation.pages import colours as colour_tokens
from foundation.pages.drafts import STANDARD, draft_text, page_of
from foundation.pages.look import PLAIN, Look
from foundation.pages.models import Logo

DAY = 24 * 3600


@require_safe
def general(request: HttpRequest, page: str) -> HttpResponse:
    """For pages that belong to no one organisation, such as the home page or an error."""
    if page not in STANDARD:
        raise Http404
    organisations = list(Organisation.objects.all())
    if len(organisations) == 1:
        return redirect("pages:page", organisations[0].slug, page)
    shown = {"slug": page, "title": STANDARD[page], "text": draft_text(page)}
    context = {"page": shown, "organisations": organisations, "tiles": settings.MAP_TILES}
    return render(request, "pages/page.html", context)


@require_safe
def page(request: HttpRequest, slug: str, page: str) -> HttpResponse:
    organisation = get_object_or_404(Organisation, slug=slug)
    context = {
        "page": page_of(organisation, page),
        "organisation": organisation,
        "tiles": settings.MAP_TILES,
    }
    return render(request, "pages/page.html", context)


@require_safe
@cache_control(public=True, max_age=DAY)
def colours(request: HttpRequest, masthead: str, accent: str) -> HttpResponse:
    """The colours are in the address, so a change shows at once and no query is made."""
    chosen = ["" if code == PLAIN else f"#{code}" for code in (masthead, accent)]
    return HttpResponse(colour_tokens.stylesheet(*chosen), content_type="text/css")


@require_safe
@cache_control(public=True, max_age=365 * DAY, immutable=True)
def logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    found = get_object_or_404(Logo.objects.select_related("organisation"), organisation__slug=slug)
    if Look.of(found.organisation).logo != digest:
        raise Http404
    return HttpResponse(bytes(found.content), content_type=found.content_type)
