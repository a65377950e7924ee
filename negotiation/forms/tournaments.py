from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext, gettext_lazy

from foundation.fields import SeveralFiles
from foundation.messages import InputError
from negotiation.engine import genius
from negotiation.engine.agents import AGENTS
from negotiation.forms.bargaining import AGENT_CHOICES, deadline_field

MOST_PEOPLE = 200
MOST_PROFILES = 20


class TournamentForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Name"), max_length=100)
    source = forms.ChoiceField(
        label=gettext_lazy("What do they bargain over?"),
        choices=[
            ("salary", gettext_lazy("A job offer, between made-up workers and bosses")),
            ("files", gettext_lazy("A scenario from my own GENIUS files")),
        ],
        widget=forms.RadioSelect,
        initial="salary",
    )
    people = forms.IntegerField(
        label=gettext_lazy("For a job offer: how many people?"),
        help_text=gettext_lazy("Each one is a worker, and meets every other as their boss."),
        min_value=2,
        max_value=MOST_PEOPLE,
        initial=30,
        required=False,
    )
    domain = forms.FileField(
        label=gettext_lazy("For your own scenario: the domain file"),
        widget=forms.FileInput({"accept": ".xml"}),
        required=False,
    )
    profiles = forms.Field(
        label=gettext_lazy("For your own scenario: the profile files"),
        help_text=gettext_lazy("Choose two or more at once."),
        widget=SeveralFiles({"accept": ".xml"}),
        required=False,
    )
    agents = forms.MultipleChoiceField(
        label=gettext_lazy("Agents"),
        choices=AGENT_CHOICES,
        widget=forms.CheckboxSelectMultiple,
        initial=list(AGENTS),
        error_messages={"required": gettext_lazy("Tick at least one.")},
    )
    deadline = deadline_field()
    seed = forms.IntegerField(
        label=gettext_lazy("Seed"),
        help_text=gettext_lazy("The same number gives the same people and the same results."),
        min_value=0,
        max_value=2**31,
        initial=0,
    )
    scenario: dict[str, Any] | None = None

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("source") == "files":
            self._read_scenario(given.get("domain"), given["profiles"])
        elif given.get("domain") or given["profiles"]:
            advice = gettext("You chose files. To use them, pick your own scenario here as well.")
            self.add_error("source", advice)
        elif given.get("people", 0) is None:
            self.add_error("people", gettext("Say how many people."))

    def settings(self) -> dict[str, Any]:
        names = ["agents", "deadline", "seed", *(() if self.scenario else ["people"])]
        return {name: self.cleaned_data[name] for name in names}

    def _read_scenario(self, file: Any, files: list[Any]) -> None:
        if not file and "domain" not in self.errors:
            self.add_error("domain", gettext("Choose the domain file."))
        if not 2 <= len(files) <= MOST_PROFILES:
            advice = gettext("Choose from 2 to %(most)s profile files.")
            self.add_error("profiles", advice % {"most": MOST_PROFILES})
        elif file and (domain := self._read("domain", file, genius.read_domain)):
            reader = partial(genius.read_profile, domain=domain)
            profiles = [self._read("profiles", each, reader) for each in files]
            self.scenario = {
                "issues": domain.to_json(),
                "names": [each.name for each in files],
                "profiles": [profile and profile.to_json() for profile in profiles],
            }

    def _read[T](
        self, field: str, file: "UploadedFile[bytes]", reader: Callable[[bytes], T]
    ) -> T | None:
        try:
            return reader(file.read(genius.MAX_BYTES + 1))
        except InputError as error:
            self.add_error(field, f"{file.name}: {error.render(gettext)}")
            return None
