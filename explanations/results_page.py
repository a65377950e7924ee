"""What this app adds to the results page."""

from functools import lru_cache

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from elections.models import Option, Result
from explanations.queries import Explained
from foundation.access.permissions import Permission


def tabs(request: HttpRequest, result: Result) -> str:
    if result.contest.is_motion:
        return ""
    context = {"explained": Explained(result), "is_result": True}
    return render_to_string("explanations/parts/navigation.html", context, request)


def search(request: HttpRequest, result: Result) -> str:
    """With a failed job and the way to restart it, on the organisers' own page."""
    if result.contest.is_motion:
        return ""
    membership = getattr(request, "membership", None)
    can_manage = bool(membership and Permission.MANAGE_VOTES in membership.permissions)
    context = {"explained": Explained(result, can_manage=can_manage)}
    return render_to_string("explanations/parts/on_results.html", context, request)


def why_link(request: HttpRequest, result: Result, option: Option) -> str:
    return format_html(
        '<a class="why-link" href="{}{}/">{}<span class="visually-hidden"> {}</span></a>',
        _options_url(result.contest.election.key, result.contest_id),
        option.pk,
        gettext("Why?"),
        option.shown("title"),
    )


@lru_cache(64)
def _options_url(key: str, contest: int) -> str:
    return reverse("explanations:options", args=[key, contest])
