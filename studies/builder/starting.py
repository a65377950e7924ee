"""The forms that start a study, from nothing, a ready-made one or a file."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from foundation.messages import InputError
from studies import ready_made
from studies.definition.design import Design
from studies.files import StudyFile, read_study_file


class StartForm(forms.Form):
    title = forms.CharField(
        label=gettext_lazy("Title"),
        max_length=500,
        help_text=gettext_lazy("Participants see it. You can change it later."),
    )
    start = forms.ChoiceField(
        label=gettext_lazy("Start from"), widget=forms.RadioSelect, initial="-"
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["start"].choices = [  # type: ignore[attr-defined]
            ("-", gettext("A consent page, and nothing else")),
            *(
                (name, gettext("Ready-made: %(title)s") % {"title": ready_made.load(name).title})
                for name in ready_made.names()
            ),
        ]

    def design(self) -> Design:
        title = {"title": self.cleaned_data["title"]}
        if self.cleaned_data["start"] != "-":
            return ready_made.load(self.cleaned_data["start"]).model_copy(update=title)
        consent = {
            "kind": "consent",
            "name": "consent",
            "title": gettext("Do you want to take part?"),
            "text": gettext("We are asking you to take part in a study. It is your choice."),
        }
        return Design.model_validate(title | {"steps": [consent]})


class FileForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Study file"),
        help_text=gettext_lazy("A YAML file, such as one downloaded from a study's design page."),
    )
    unfinished = forms.BooleanField(
        label=gettext_lazy("It is unfinished: load it even if its parts do not fit together yet"),
        required=False,
    )
    loaded: StudyFile

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            try:
                self.loaded = read_study_file(upload.read())
                if not self.cleaned_data["unfinished"]:
                    self.loaded.check()
            except InputError as fault:
                self.add_error("file", fault.render(gettext))
