"""For views that show a form and take its answer at one address."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from foundation import mail
from foundation.access.people_forms import EmailForm
from foundation.access.throttle import Limit, address_of
from foundation.messages import InputError

LINKS_FROM_ONE_ADDRESS = Limit("links-from", attempts=30, window=timedelta(hours=1))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(invalid_form: BaseForm) -> int:
    return 422 if invalid_form.is_bound else 200


def status_among(context: Mapping[str, object]) -> int:
    """For a page with any number of forms."""
    refused = any(isinstance(value, BaseForm) and value.errors for value in context.values())
    return 422 if refused else 200


def form_page(
    request: HttpRequest, form: BaseForm, *, title: str, button: str, **extra: object
) -> HttpResponse:
    """`extra` can hold what it is `about`, a `lead`, a `note` below it and a `back_url`."""
    back_url = "" if hasattr(request, "membership") else reverse("access:account")
    context = {"form": form, "title": title, "button": button, "back_url": back_url} | extra
    return render(request, "access/form_page.html", context, status=status_of(form))


@contextmanager
def refusal_in(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """An action's refusal becomes the form's error, and the view carries on after the block."""
    try:
        yield
    except InputError as error:
        form.add_error(field, error.render(gettext))


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, error.render(gettext))


def link_is_spent(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "access/link_spent.html", {"advice": advice}, status=404)


def ask_for_address(
    request: HttpRequest, send_link: Callable[[str], None], **context: object
) -> HttpResponse:
    """A public form that mails a link, and answers alike whether or not the address is known."""
    if not mail.is_set_up():
        return render(request, "access/ask_for_address.html", context)
    form = EmailForm(posted(request))
    status = status_of(form)
    if form.is_valid():
        if LINKS_FROM_ONE_ADDRESS.allow(address_of(request)):
            send_link(form.cleaned_data["email"])
            return redirect(f"{request.path}?sent")
        form.add_error(None, gettext("Too many links have been asked for. Try again in an hour."))
        status = 429
    return render(request, "access/ask_for_address.html", context | {"form": form}, status=status)
