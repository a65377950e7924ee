"""A contest's kind of ballot, its rule and its limits."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.actions.options import MAX_OPTIONS
from elections.engine.profile import MAX_POINTS
from elections.forms.fields import MAX_COUNT, described, rule_field
from elections.models import Contest, Kind

KINDS = {
    Kind.APPROVAL: (_("Tick"), _("Voters tick all they like, or up to a number that you set.")),
    Kind.KNAPSACK: (
        _("Tick within the budget"),
        _("Like filling a basket: together, a voter’s projects must fit in the budget."),
    ),
    Kind.POINTS: (
        _("Share out points"),
        _("Voters give more points to what matters more to them."),
    ),
    Kind.RANKED: (_("Put in order"), _("Voters number their choices 1, 2, 3, best first.")),
}


class RulesForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("How voters mark the ballot"), widget=forms.RadioSelect, required=False
    )
    total_points = forms.IntegerField(
        label=_("Points to share out"), min_value=1, max_value=MAX_POINTS, required=False
    )
    max_points = forms.IntegerField(
        label=_("Most points for one option (optional)"),
        min_value=1,
        max_value=MAX_POINTS,
        required=False,
    )
    min_choices = forms.IntegerField(
        label=_("Fewest choices on a ballot"),
        help_text=_("Enter 0 to allow an empty ballot."),
        min_value=0,
        max_value=MAX_OPTIONS,
    )
    max_choices = forms.IntegerField(
        label=_("Most choices on a ballot (optional)"),
        help_text=_("Leave this empty to let people choose as many as they like."),
        min_value=1,
        max_value=MAX_OPTIONS,
        required=False,
    )
    min_support = forms.IntegerField(
        label=_("Fewest votes needed to win"),
        help_text=_(
            "With 1, an option that nobody chose can never win. "
            "If voters give points or an order, this is a number of points."
        ),
        min_value=0,
        max_value=MAX_COUNT,
    )
    completion = forms.ChoiceField(
        label=_("What Equal Shares does with what is left over"),
        choices=[
            ("", _("The usual way")),
            ("add1u", _("Raise the shares, then go by most votes")),
            ("add1", _("Raise the shares, and leave the rest")),
            ("phragmen", _("Carry on by Phragmén’s method")),
            ("none", _("Leave it")),
        ],
        help_text=_(
            "For a budget, the usual way is to raise the shares and then go by most votes. "
            "For seats it is Phragmén’s method."
        ),
        required=False,
    )
    dearer_first = forms.BooleanField(
        label=_("In a tie, the dearer project wins instead of the cheaper one"), required=False
    )
    for_all = forms.BooleanField(label=_("Use all of this in every district"), required=False)

    def __init__(self, contest: Contest, data: QueryDict | None) -> None:
        super().__init__(data)
        self.contest = contest
        self.fields["rule"] = rule_field(contest.rules)
        kinds = self.fields["kind"]
        assert isinstance(kinds, forms.ChoiceField)
        kinds.choices = [
            (kind.value, described(*words))
            for kind, words in KINDS.items()
            if contest.for_budget or kind != Kind.KNAPSACK
        ]
        if not contest.for_budget:
            del self.fields["dearer_first"]
        if not contest.election.contests.exclude(district="").exclude(pk=contest.pk).exists():
            del self.fields["for_all"]
        self.initial = {name: getattr(contest, name, False) for name in self.fields}

    def clean(self) -> None:
        data = self.cleaned_data
        kind = data["kind"] = data.get("kind") or self.contest.kind
        fewest, most = data.get("min_choices", 0), data.get("max_choices")
        if most is not None and most < fewest:
            self.add_error("max_choices", _("This cannot be less than the fewest choices."))
        if kind == Kind.POINTS:
            self._check_points(fewest)
        else:
            for name in ("total_points", "max_points"):
                self.errors.pop(name, None)
                data.pop(name, None)
        rule = self.contest.rules.get(data.get("rule", ""))
        if rule and kind in (Kind.POINTS, Kind.RANKED) and not rule.takes_points:
            self.add_error("rule", _("That rule counts only ticks. Choose one of the others."))
        if data.get("rule") != "mes":
            data["completion"] = ""

    def _check_points(self, fewest: int) -> None:
        if "total_points" in self.errors:
            return
        total = self.cleaned_data["total_points"]
        if total is None:
            self.add_error("total_points", _("Enter the number of points."))
        elif total < fewest:
            self.add_error("total_points", _("This cannot be less than the fewest choices."))
        elif total < (self.cleaned_data.get("max_points") or 0):
            self.add_error("max_points", _("This cannot be more than the points to share out."))
