"""The page that asks staff before something that cannot be undone."""

from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from foundation.access.views.forms import form_page


def confirmation(
    request: HttpRequest,
    title: str,
    lead: str,
    *,
    about: object,
    back_url: str,
    button: str = "",
    form: BaseForm | None = None,
) -> HttpResponse:
    """`title` is the question and `lead` says what will be lost. The page posts to itself."""
    return form_page(
        request,
        Form() if form is None else form,
        title=title,
        lead=lead,
        about=about,
        back_url=back_url,
        button=button or gettext("Yes, delete it"),
        is_final=True,
    )
