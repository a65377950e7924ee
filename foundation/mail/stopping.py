"""The page behind the link that stops mail. Opening it changes nothing: mail scanners do that."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare

from foundation.access.codes import keyed_hash


def token_for(kind: str, number: int, secret: str) -> str:
    """It can only stop or restart mail, so forwarding a message gives nothing else away."""
    return keyed_hash(f"stop-mail.{kind}", f"{number} {secret}")[:32]


def require_token(token: str, kind: str, number: int, secret: str) -> None:
    if not constant_time_compare(token, token_for(kind, number, secret)):
        raise Http404


def stop_page(
    request: HttpRequest, is_wanted: bool, choose: Callable[[bool], object], **context: object
) -> HttpResponse:
    """`context` has `lead`, which says which emails these are, and `organisation`.

    A mail program posts here with no cookie and follows no redirect (RFC 8058), so the view is
    `csrf_exempt`, and any post that does not ask to start again stops the mail.
    """
    if request.method == "POST":
        is_wanted = "start" in request.POST
        choose(is_wanted)
    return render(request, "mail/stop.html", context | {"is_wanted": is_wanted})
