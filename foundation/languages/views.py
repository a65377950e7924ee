"""The page on which organisers translate what they wrote, whatever it belongs to."""

from collections.abc import Callable, Mapping, Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from foundation.access.guards import StaffRequest
from foundation.access.views.forms import status_of
from foundation.languages import ENGLISH, OFFERED, readers_language
from foundation.languages.actions import save_translations
from foundation.languages.forms import TranslationForm
from foundation.languages.models import Translated
from foundation.languages.texts import outdated, texts_of

TEXTS_ON_A_PAGE = 80

type Rows = Sequence[Translated]


def translating(
    request: StaffRequest,
    subject: Model,
    read_rows: Callable[[], Rows],
    around: Mapping[str, object],
    saved: Callable[[], None] = lambda: None,
) -> HttpResponse:
    """On saving, `read_rows` and `saved` run inside the transaction, and either may refuse.

    `around` holds a `frame` to draw the page in, with what that template needs, or a `back_url`.
    """
    if request.method != "POST":
        return _Editor(request, read_rows(), None).show(subject, around)
    with transaction.atomic():
        editor = _Editor(request, read_rows(), request.POST)
        if editor.form.is_valid():
            save_translations(
                request.membership.organisation,
                request.user,
                subject,
                editor.rows,
                editor.form.entries(),
                written_in=editor.form.cleaned_data["written_in"],
                into=editor.into,
            )
            saved()
    if editor.form.errors:
        return editor.show(subject, around)
    messages.success(request, gettext("The translations are saved."))
    number = editor.page.number + editor.page.has_next()
    return redirect(f"{request.path}?into={editor.into}&page={number}")


class _Editor:
    def __init__(self, request: StaffRequest, rows: Rows, data: QueryDict | None) -> None:
        self.request, self.rows = request, rows
        known = (row.translations["from"] for row in rows if row.translations)
        self.written_in = next(known, "")
        guess = self.written_in or readers_language()
        self.into = request.GET.get("into", "")
        if self.into not in OFFERED:
            self.into = next(code for code in (ENGLISH, *OFFERED) if code != guess)
        self.texts = texts_of(rows)
        self.page = Paginator(self.texts, TEXTS_ON_A_PAGE).get_page(request.GET.get("page"))
        changed = outdated(self.texts, self.into)
        self.form = TranslationForm(data, list(self.page), changed, self.into, guess)

    def show(self, subject: Model, around: Mapping[str, object]) -> HttpResponse:
        context = {
            "frame": "languages/frame.html",
            **around,
            "subject": subject,
            "form": self.form,
            "into": self.into,
            "into_name": OFFERED[self.into].name,
            "page": self.page,
            "texts": len(self.texts),
            "progress": [
                (code, language.name, sum(bool(text.translation(code)) for text in self.texts))
                for code, language in OFFERED.items()
                if code != self.written_in
            ],
        }
        status = status_of(self.form)
        return render(self.request, "languages/translate.html", context, status=status)
