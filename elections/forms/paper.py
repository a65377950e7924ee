"""The forms of a poll worker's desk, and of entering papers."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import FormKeyField, ReasonField
from elections.models import Election, Kind, Voter
from elections.models.paper import new_paper_key
from elections.paper.entries import Entry
from elections.paper.layout import Layout, Sheet
from elections.paper.numbers import Summary
from elections.paper.table import MAX_BYTES
from foundation.fields import LimitedFileField
from foundation.messages import InputError
from foundation.tables import TABLE_SUFFIXES

PLAIN = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "autofocus": True}
SIGNED_FOR_SECONDS = 4 * 3600
OUT_OF_DATE = gettext_noop("This page is out of date, so nothing was changed. Please start again.")


def _signer(election: Election, purpose: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"cmas.paper.{purpose}.{election.key}")


def _unsign(election: Election, purpose: str, signed: str) -> Any:
    try:
        return _signer(election, purpose).unsign_object(signed, max_age=SIGNED_FOR_SECONDS)
    except signing.BadSignature:
        raise InputError(OUT_OF_DATE) from None


def sign_voter(election: Election, voter: Voter) -> str:
    """Signed, so that only a voter who was looked up can be struck off."""
    return _signer(election, "voter").sign_object([voter.pk, voter.issue])


def signed_voter(election: Election, signed: str) -> Voter:
    pk, issue = _unsign(election, "voter", signed)
    if voter := election.voters.filter(pk=pk, issue=issue).first():
        return voter
    raise InputError(OUT_OF_DATE)


class FindForm(forms.Form):
    who = forms.CharField(
        label=_("Find a voter"),
        help_text=_("By name, code, identity number or email address."),
        max_length=200,
        widget=forms.TextInput(PLAIN | {"enterkeyhint": "search"}),
        error_messages={"required": _("Type a name, a code, a number or an address.")},
    )


class UndoForm(forms.Form):
    reason = ReasonField(
        label=_("Why was it a mistake?"),
        help_text=_("This goes into the audit log. Do not name the voter."),
    )


class BatchForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the pile"),
        help_text=_("Such as “Library, box 2”. Write it on the pile too."),
        max_length=100,
        error_messages={"required": _("Give the pile a name.")},
    )
    key = FormKeyField()

    def __init__(self, layout: Layout, data: QueryDict | None) -> None:
        super().__init__(data)
        self.layout = layout
        if layout.has_districts:
            sheets = [(str(place), str(sheet)) for place, sheet in enumerate(layout.sheets)]
            self.fields["sheet"] = forms.TypedChoiceField(
                label=_("District printed on these papers"),
                choices=[("", _("Choose one")), *sheets],
                coerce=int,
                error_messages={"required": _("Choose a district.")},
            )

    @property
    def district(self) -> str:
        place: int = self.cleaned_data.get("sheet", 0)
        return self.layout.sheets[place].district


class PaperForm(forms.Form):
    marks = forms.CharField(
        label=_("Numbers marked on the next paper"), max_length=5000, required=False
    )
    key = forms.RegexField("^[0-9a-f]{32}$", initial=new_paper_key, widget=forms.HiddenInput)

    def __init__(self, sheet: Sheet, data: QueryDict | None) -> None:
        super().__init__(data)
        keypad = "text" if Kind.POINTS in sheet.kinds else "decimal"
        self.fields["marks"].widget.attrs |= PLAIN | {"inputmode": keypad, "enterkeyhint": "go"}


class FileForm(forms.Form):
    file = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_BYTES,
        label=_("Table of papers"),
        help_text=_("CSV or XLSX, with up to 10,000 papers and 5 MB."),
        error_messages={"required": _("Choose a file.")},
    )


@dataclass(frozen=True)
class Previewed:
    """A file's papers. Between preview and entry they are kept in the page, and nowhere else."""

    key: str
    name: str
    entries: list[Entry]
    breaking: int

    @property
    def marked_spoilt(self) -> int:
        return sum(entry.marks is None for entry in self.entries) - self.breaking

    def sign(self, election: Election) -> str:
        parts = [self.key, self.name, self.entries, self.breaking]
        return _signer(election, "file").sign_object(parts, compress=True)

    @classmethod
    def read(cls, election: Election, signed: str) -> "Previewed":
        key, name, entries, breaking = _unsign(election, "file", signed)
        return cls(key, name, [Entry(*entry) for entry in entries], breaking)


class ConfirmFileForm(forms.Form):
    def __init__(self, previewed: Previewed, data: QueryDict | None, twin: str = "") -> None:
        super().__init__(data)
        if previewed.breaking:
            self.fields["as_spoilt"] = forms.BooleanField(
                label=gettext("I checked the papers that break the limits. Record them as spoilt."),
                error_messages={"required": _("Tick this box, or mend the file and upload it.")},
            )
        if twin:
            self.fields["even_if_same"] = forms.BooleanField(
                label=gettext("These are other papers, which happen to have the same marks."),
                error_messages={
                    "required": gettext("The pile “%(batch)s” already holds the same papers.")
                    % {"batch": twin}
                },
            )


class CompleteForm(forms.Form):
    struck_off = forms.IntegerField(widget=forms.HiddenInput)
    entered = forms.IntegerField(widget=forms.HiddenInput)
    spoilt = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, numbers: Summary, data: QueryDict | None) -> None:
        super().__init__(data, initial=vars(numbers))
        if numbers.missing:
            self.fields["reason"] = ReasonField(label=_("Why are papers missing?"))

    @property
    def seen(self) -> Summary:
        return Summary(*(self.cleaned_data[name] for name in ("struck_off", "entered", "spoilt")))
