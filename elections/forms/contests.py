"""A part of the ballot: a district, a further question or a motion."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.forms.ballot import NO_DISTRICT
from elections.forms.setting_up import StakeForm
from elections.models import Contest, Election, Kind
from elections.models.election import DistrictRule

HEADINGS = {
    "district": _("Add a district"),
    "question": _("Add a question"),
    "motion": _("Add a motion"),
}
NAMES = {
    "district": (_("Name of the district"), _("Spell it as it is in your list of voters.")),
    "question": (_("Title"), _("Such as “Treasurer” or “Youth budget”.")),
    "motion": (_("The motion"), _("Say it so that people can be for or against it.")),
}


class ContestForm(StakeForm):
    name = forms.CharField(max_length=200, error_messages={"required": _("Fill this in.")})
    description = forms.CharField(
        label=_("More about it (optional)"),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    like = forms.ModelChoiceField(
        Contest.objects.none(),
        label=_("Copy the rule and limits from"),
        empty_label=_("Do not copy"),
        required=False,
    )

    def __init__(
        self, election: Election, sort: str, data: QueryDict | None, contest: Contest | None = None
    ) -> None:
        """`sort` is a key of `NAMES`. Whether a `contest` has a budget or seats cannot change."""
        super().__init__(data)
        self.sort = sort
        self.fields["name"].label, self.fields["name"].help_text = NAMES[sort]
        if election.currency:
            del self.fields["currency"]
        if contest:
            del self.fields["like"]
            self.show_stake(contest)
            name = contest.district or str(contest)
            self.initial.update(name=name, description=contest.description)
        else:
            self._offer_to_copy(election)
        if sort == "motion":
            self.fields = {name: self.fields[name] for name in ("name", "description")}

    @classmethod
    def changing(cls, contest: Contest, data: QueryDict | None) -> "ContestForm":
        sort = "district" if contest.district else "motion" if contest.is_motion else "question"
        return cls(contest.election, sort, data, contest)

    def _offer_to_copy(self, election: Election) -> None:
        field, models = self.fields["like"], election.contests.exclude(kind=Kind.MOTION)
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = models
        if self.sort == "district" and (last := models.last()):
            self.initial.update(like=last, kind="budget" if last.for_budget else "seats")

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if name == NO_DISTRICT:
            raise forms.ValidationError(_("Use letters or digits."))
        return name

    @property
    def columns(self) -> dict[str, Any]:
        data = self.cleaned_data
        columns = {"district" if self.sort == "district" else "title": data["name"]}
        columns["description"] = data["description"]
        return columns | ({"kind": Kind.MOTION} if self.sort == "motion" else self.contest)


class DistrictRuleForm(forms.Form):
    rule = forms.ChoiceField(
        label=_("Where may people vote?"),
        help_text=_("Everyone also votes on the parts that belong to no district."),
        choices=DistrictRule,
        widget=forms.RadioSelect,
    )
