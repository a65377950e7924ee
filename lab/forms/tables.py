"""Which tables a run gets: the example, uploads, or an earlier run's with uploads on top."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext, gettext_lazy

from foundation.access.models import Membership
from foundation.fields import SeveralFiles
from foundation.messages import InputError
from foundation.tables import TABLE_SUFFIXES
from foundation.tables.text import excerpt
from lab.actions import keeping
from lab.engine.data import check_amount
from lab.engine.model import Files
from lab.engine.tables import folded, is_table
from lab.models import Run

EXAMPLE, UPLOADS = "example", "uploads"
MOST_EARLIER = 5

type Uploads = MultiValueDict[str, UploadedFile[bytes]]


class TablesForm(forms.Form):
    source = forms.ChoiceField(label=gettext_lazy("Tables to use"), widget=forms.RadioSelect)
    uploads = forms.Field(
        label=gettext_lazy("Upload tables"),
        help_text=gettext_lazy(
            "CSV or Excel files. Choose them all at once. They are used in place of the example, "
            "or join an earlier run's tables and replace those of the same name."
        ),
        widget=SeveralFiles({"accept": ",".join(TABLE_SUFFIXES)}),
        required=False,
    )
    held = forms.Field(
        label=gettext_lazy("Already uploaded"),
        help_text=gettext_lazy("You need not choose these again. Untick any to leave it out."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        uploads: Uploads,
        member: Membership,
        model_name: str,
        tables_of: Run | None,
    ) -> None:
        self._typed = None if data is None else data.copy()
        if self._typed is not None and uploads and self._typed.get("source") == EXAMPLE:
            self._typed["source"] = UPLOADS  # Nobody uploads tables in order not to use them.
        source = tables_of.key if tables_of else EXAMPLE
        super().__init__(self._typed, None if data is None else uploads, initial={"source": source})
        self._member, self._uploaded = member, cast(Files, {})
        self._earlier = _earlier_runs(member, model_name, tables_of, data and data.get("source"))
        cast(forms.ChoiceField, self.fields["source"]).choices = [
            (EXAMPLE, gettext("The made-up example")),
            (UPLOADS, gettext("My own, uploaded below")),
            *((key, _described(run)) for key, run in self._earlier.items()),
        ]

    def clean(self) -> None:
        fresh: list[UploadedFile[bytes]] = self.cleaned_data.get("uploads") or []
        tokens = set(self.cleaned_data.get("held") or ())
        try:
            check_amount(max(len(fresh), len(tokens)), sum(file.size or 0 for file in fresh))
        except InputError as error:
            self.add_error("uploads", error.render(gettext))
            fresh = []
        held = keeping.held(self._member.organisation, self._member.user, tokens)
        if len(held) < len(tokens):
            self.add_error("uploads", gettext("Uploads are kept for a day. Choose them again."))
        self._uploaded = _on_top(held, self._tables_among(fresh))
        if self.cleaned_data.get("source") == UPLOADS and not (self._uploaded or fresh):
            self.add_error("uploads", gettext("Choose your files, or use the example."))

    def tables(self) -> dict[str, Any]:
        """As `runs.start` takes them."""
        source = self.cleaned_data["source"]
        if source == EXAMPLE:
            return {"files": None}
        if run := self._earlier.get(source):
            return {"files": _on_top(run.files(), self._uploaded), "on_example": run.on_example}
        return {"files": self._uploaded}

    def hold_uploads(self) -> None:
        """Before it is shown again, since a browser forgets the files that were chosen."""
        if self._typed is not None:
            names = keeping.hold(self._member.organisation, self._member.user, self._uploaded)
            self.fields["held"].widget.choices = sorted(names.items(), key=lambda pair: pair[1])
            self._typed.setlist("held", list(names))

    def _tables_among(self, uploads: list[UploadedFile[bytes]]) -> Files:
        tables: dict[str, bytes] = {}
        for file in uploads:
            name = file.name or ""
            if not is_table(name):
                problem = gettext("“%(name)s” was left out, since it is not a CSV or XLSX file.")
            elif name in tables:
                problem = gettext("Two files are called “%(name)s”. Only the first was kept.")
            else:
                tables[name] = file.read()
                continue
            self.add_error("uploads", problem % {"name": excerpt(name)})
        return tables


def _on_top(earlier: Files, later: Files) -> Files:
    """“Nodes.xlsx” replaces “nodes.csv”, but “people (age)” does not replace “people (sex)”."""
    replaced = set(map(_bare, later))
    return {
        **{name: data for name, data in earlier.items() if _bare(name) not in replaced},
        **later,
    }


def _bare(name: str) -> str:
    """Without its suffix, or the number that a browser adds to a second download."""
    return folded(re.sub(r" ?\(\d\d?\)$", "", PurePath(name).stem))


def _earlier_runs(
    member: Membership, model_name: str, tables_of: Run | None, chosen: object
) -> Mapping[str, Run]:
    """The latest run on each of the last few sets of tables, and any that has been asked for."""
    runs = member.organisation.lab_runs.filter(model_name=model_name)
    wanted = [tables_of] if tables_of else []
    by_tables: dict[frozenset[str], Run] = {}
    for run in [*wanted, *runs.filter(on_example=False).exclude(finished_at=None)[:50]]:
        by_tables.setdefault(frozenset(run.digests.values()), run)
    offered = list(by_tables.values())[:MOST_EARLIER]
    if chosen:  # Later runs may have pushed it off the list while the form was open.
        offered += runs.filter(key=chosen, on_example=False)
    return {run.key: run for run in offered}


def _described(run: Run) -> str:
    when = date_format(timezone.localtime(run.created_at), "DATETIME_FORMAT")
    described = gettext("Those of “%(run)s”, %(when)s") % {"run": run, "when": when}
    names = Truncator(", ".join(sorted(run.digests))).chars(60)
    return f"{described} ({names})" if names else described
