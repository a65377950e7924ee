"""One form for each page. Each is bound to everything typed so far, on whichever page."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from negotiation.engine.scenario import Domain, Issue, Outcome
from negotiation.instrument.checking import Pair

POINTS = 100
TOP = 100
"""The height of a curve's highest possible point."""


def points_field(issue: int) -> str:
    return f"points-{issue}"


def curve_field(issue: int, level: int) -> str:
    return f"curve-{issue}-{level}"


def least_field(issue: int) -> str:
    return f"least-{issue}"


def check_field(pair: Pair) -> str:
    return f"check-{pair.number}"


class Page(forms.Form):
    template = ""

    def __init__(self, typed: Mapping[str, str]) -> None:
        super().__init__(typed, use_required_attribute=False)

    def answer(self, name: str) -> Any:
        self.is_valid()  # Cleans the form, the first time only.
        return self.cleaned_data[name]


class Numbers(Page):
    def ask(self, name: str, label: str, most: int) -> None:
        wrong = _("Enter a whole number from 0 to %(most)s.") % {"most": most}
        self.fields[name] = forms.IntegerField(
            label=label,
            required=False,
            min_value=0,
            max_value=most,
            error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], wrong),
        )

    @property
    def numbers(self) -> list[int]:
        """An empty box counts as 0."""
        return [self.answer(name) or 0 for name in self.fields]


class PointsPage(Numbers):
    template = "points"

    def __init__(self, typed: Mapping[str, str], domain: Domain) -> None:
        super().__init__(typed)
        self.issues = domain.issues
        for place, issue in enumerate(domain.issues):
            self.ask(points_field(place), issue.name, POINTS)

    def rows(self) -> list[tuple[Issue, forms.BoundField]]:
        return list(zip(self.issues, self, strict=True))

    def clean(self) -> dict[str, Any]:
        if not self.errors and (total := sum(self.numbers)) != POINTS:
            message = (
                _("Your points add up to %(total)s. Add %(gap)s more to make 100.")
                if total < POINTS
                else _("Your points add up to %(total)s. Take away %(gap)s to make 100.")
            )
            raise forms.ValidationError(message % {"total": total, "gap": abs(total - POINTS)})
        return self.cleaned_data


class CurvePage(Numbers):
    template = "curve"

    def __init__(self, typed: Mapping[str, str], place: int, issue: Issue) -> None:
        super().__init__(typed)
        self.issue = issue
        for level, label in enumerate(issue.levels):
            self.ask(curve_field(place, level), label, TOP)

    def clean(self) -> dict[str, Any]:
        if not self.errors and not any(self.numbers):
            message = _(
                "Everything for %(issue)s is at 0. Raise the one you like best. "
                "If they are all the same to you, give them all 100."
            )
            raise forms.ValidationError(message % {"issue": self.issue.name})
        return self.cleaned_data


class LeastPage(Page):
    template = "least"

    def __init__(self, typed: Mapping[str, str], domain: Domain) -> None:
        super().__init__(typed)
        self.fields["least"] = forms.ChoiceField(
            label=_("Would you turn some deals down?"),
            choices=[
                ("no", _("No, any deal is better than none")),
                ("yes", _("Yes, any deal that is worse for me than the one below")),
            ],
            widget=forms.RadioSelect,
            error_messages={"required": _("Choose yes or no.")},
        )
        self.level_fields = [least_field(place) for place in range(len(domain.issues))]
        for name, issue in zip(self.level_fields, domain.issues, strict=True):
            self.fields[name] = forms.ChoiceField(
                label=issue.name,
                choices=[("", _("Choose…")), *enumerate(issue.levels)],
                required=typed.get("least") == "yes",
                error_messages={"required": _("Choose one, to make up a whole deal.")},
            )

    @property
    def offer(self) -> Outcome | None:
        if self.answer("least") == "no":
            return None
        return tuple(int(self.answer(name)) for name in self.level_fields)


class CheckPage(Page):
    template = "check"

    def __init__(self, typed: Mapping[str, str], domain: Domain, pairs: list[Pair]) -> None:
        super().__init__(typed)
        self.domain, self.pairs = domain, pairs
        for number, pair in enumerate(pairs, 1):
            self.fields[check_field(pair)] = forms.ChoiceField(
                label=_("Choice %(number)s") % {"number": number},
                choices=[("a", _("Offer A")), ("b", _("Offer B"))],
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose the offer you would rather have.")},
            )

    def terms(self, pair: Pair, side: str) -> list[tuple[str, str]]:
        offer, issues = pair.a if side == "a" else pair.b, self.domain.issues
        return [(issues[i].name, issues[i].levels[offer[i]]) for i in pair.differing]

    def rows(self) -> list[tuple[forms.BoundField, list[Any]]]:
        return [
            (field, [(radio, self.terms(pair, radio.data["value"])) for radio in field])
            for pair, field in zip(self.pairs, self, strict=True)
        ]


class ReviewPage(Page):
    template = "review"

    def __init__(self, typed: Mapping[str, str], fingerprint: str) -> None:
        super().__init__(typed)
        self.fingerprint = fingerprint
        self.fields["seen"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        if self.data.get("seen") != self.fingerprint:
            raise forms.ValidationError(
                _("Your answers have changed since that page was shown. Check them again below.")
            )
        return self.cleaned_data
