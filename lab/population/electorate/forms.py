from pathlib import PurePath
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext, gettext_lazy

from elections.engine.formats.options import MAX_OPTION_FILE_BYTES
from elections.forms.fields import FormKeyField
from elections.models import Contest
from foundation.fields import LimitedFileField
from foundation.parameter_fields import field_for
from foundation.parameters import parameters_of
from foundation.tables import TABLE_SUFFIXES
from lab.engine.model import Files
from lab.engine.tables import find, is_table
from lab.models import Case
from lab.population.electorate import contests
from lab.population.engine.electorate.settings import KINDS, VoteSettings

PARAMETERS = parameters_of(VoteSettings)
STAKES = ("vote", "vote_budget", "vote_seats")
VOTING = ("turnout", "ballot_size", "talk")
ABOUT_OPTIONS = ("vote_options", "vote_anywhere")


class ContestField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Contest) -> str:
        return contests.name_of(obj)


class VoteForm(forms.Form):
    key = FormKeyField()
    source = forms.ChoiceField(label=gettext_lazy("Options"), widget=forms.RadioSelect)
    table = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_OPTION_FILE_BYTES,
        label=gettext_lazy("Table of options"),
        help_text=gettext_lazy(
            "CSV or Excel, with the columns title and cost. It can also have neighbourhood, and "
            "“appeals to” with labels from the population, such as 65+."
        ),
        required=False,
    )
    contest = ContestField(
        None,
        label=gettext_lazy("Vote"),
        help_text=gettext_lazy(
            "We copy its options, its budget or seats, and how many can be chosen. The whole "
            "population votes on it, with ticks. Its other limits are left out."
        ),
        required=False,
        empty_label=gettext_lazy("Choose a vote"),
    )

    def __init__(
        self, data: QueryDict | None, uploads: MultiValueDict[str, Any] | None, case: Case
    ) -> None:
        self.case = case
        self.earlier_table = find((file.name for file in case.run.stored("data")), "options")
        initial = case.settings | {"source": "kept" if self.earlier_table else "made_up"}
        if initial["vote"] == "none":
            initial["vote"] = "budget"
        super().__init__(data, uploads, initial=initial)
        self.fields |= {name: field_for(parameter) for name, parameter in PARAMETERS.items()}
        self.fields["vote"] = forms.ChoiceField(
            label=gettext("What the vote does"),
            choices=[(kind, gettext(words)) for kind, words in KINDS.items() if kind != "none"],
            widget=forms.RadioSelect,
        )
        sources = {"made_up": gettext("Made-up options"), "table": gettext("A table that I upload")}
        if self.earlier_table:
            sources["kept"] = gettext("The table of options in this run")
        usable = contests.usable(case.run.organisation)
        if usable.exists():
            sources["contest"] = gettext("The options of one of our votes")
            self.fields["contest"].queryset = usable  # type: ignore[attr-defined]
        else:
            del self.fields["contest"]
        self.fields["source"].choices = sources  # type: ignore[attr-defined]

    def clean(self) -> None:
        source = self.cleaned_data.get("source")
        for name, missing in (
            ("table", gettext("Choose the file with your options.")),
            ("contest", gettext("Choose a vote.")),
        ):
            if source != name:  # The page hides it.
                self.cleaned_data[name] = None
                self.errors.pop(name, None)
            elif not self.cleaned_data.get(name) and name not in self.errors:
                self.add_error(name, missing)

    def clean_table(self) -> Any:
        table = self.cleaned_data["table"]
        if table and not is_table(table.name):
            raise forms.ValidationError(
                gettext("We cannot read this kind of file. Save the table as CSV or XLSX.")
            )
        return table

    def settings(self) -> dict[str, Any]:
        chosen = self.case.settings | {name: self.cleaned_data[name] for name in PARAMETERS}
        if contest := self.cleaned_data.get("contest"):
            chosen |= contests.settings_of(contest, chosen["ballot_size"])
        return chosen

    def tables(self) -> Files:
        """The population's own, and the chosen options."""
        files = dict(self.case.run.files())
        if self.earlier_table and self.cleaned_data["source"] != "kept":
            del files[self.earlier_table]
        if table := self.cleaned_data["table"]:
            files[f"options{PurePath(table.name).suffix}"] = table.read()
        if contest := self.cleaned_data.get("contest"):
            files["options.csv"] = contests.options_table(contest)
        return files

    def title(self) -> str:
        if contest := self.cleaned_data.get("contest"):
            return gettext("Simulated vote: %(vote)s") % {"vote": contests.name_of(contest)}
        if self.cleaned_data["source"] == "made_up":
            return gettext("Simulated vote on made-up options")
        return gettext("Simulated vote on a table of options")

    def voting(self) -> list[forms.BoundField]:
        return [self[name] for name in VOTING]

    def assumptions(self) -> list[forms.BoundField]:
        return [self[name] for name in PARAMETERS if name not in STAKES + VOTING + ABOUT_OPTIONS]

    def assumptions_need_mending(self) -> bool:
        return any(field.errors for field in self.assumptions())
