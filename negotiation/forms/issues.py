"""The issues of a case: several, each with its levels, or one list of places or goods."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from foundation.fields import invalid_if_refused
from foundation.messages import InputError
from foundation.tables.text import excerpt
from negotiation.engine.scenario import MAX_ISSUES, Domain, Issue
from negotiation.kinds.base import Kind

# A person has to draw a curve for each issue, and a point for each level.
MOST_ISSUES = 30
MOST_LEVELS = 101


def check_size(domain: Domain) -> None:
    if len(domain.issues) > MOST_ISSUES:
        raise InputError(
            gettext_noop("There are %(count)s issues. People can weigh up to %(most)s."),
            count=len(domain.issues),
            most=MOST_ISSUES,
        )
    for issue in domain.issues:
        if len(issue.levels) > MOST_LEVELS:
            raise InputError(
                gettext_noop("%(issue)s has %(count)s choices. People can rate up to %(most)s."),
                issue=excerpt(issue.name),
                count=len(issue.levels),
                most=MOST_LEVELS,
            )


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


class IssuesForm(forms.Form):
    """Rows left blank are dropped, so that clearing one removes it."""

    def __init__(self, data: QueryDict | None, start: list[dict[str, Any]]) -> None:
        initial = self.typed(start)
        super().__init__(data, initial=initial)
        given = initial if data is None else data
        self.count = min(max(2, sum(name.startswith("issue-") for name in given)), MAX_ISSUES)
        for number in range(self.count):
            self.fields[f"issue-{number}"] = forms.CharField(label=_("Name"), required=False)
            self.fields[f"levels-{number}"] = forms.CharField(
                label=_("Choices, one on each line"),
                required=False,
                widget=forms.Textarea({"rows": 5}),
            )
            self.fields[f"ordered-{number}"] = forms.BooleanField(
                label=_("These run from less to more"), required=False
            )

    @staticmethod
    def typed(issues: list[dict[str, Any]]) -> dict[str, Any]:
        values = {}
        for number, issue in enumerate(issues):
            values[f"issue-{number}"] = issue["name"]
            values[f"levels-{number}"] = "\n".join(issue["levels"])
            values[f"ordered-{number}"] = issue["ordered"]
        return values

    @staticmethod
    def as_typed(data: QueryDict) -> list[dict[str, Any]]:
        return [
            {
                "name": data[f"issue-{number}"],
                "levels": data.get(f"levels-{number}", "").splitlines(),
                "ordered": f"ordered-{number}" in data,
            }
            for number in range(MAX_ISSUES)
            if f"issue-{number}" in data
        ]

    def rows(self) -> list[list[forms.BoundField]]:
        parts = ("issue", "levels", "ordered")
        return [[self[f"{part}-{number}"] for part in parts] for number in range(self.count)]

    def clean(self) -> None:
        issues = []
        for number in range(self.count):
            name = self.cleaned_data.get(f"issue-{number}", "")
            levels = _lines(self.cleaned_data.get(f"levels-{number}", ""))
            try:
                if name or levels:
                    issues.append(Issue(name, levels, self.cleaned_data[f"ordered-{number}"]))
            except InputError as error:
                self.add_error(
                    f"levels-{number}" if name else f"issue-{number}", error.render(gettext)
                )
        if self.errors:
            return
        if all(len(issue.levels) < 2 for issue in issues):
            raise forms.ValidationError(
                gettext("Give at least one issue two or more choices, each on a line of its own.")
            )
        with invalid_if_refused():
            self.domain = Domain(tuple(issues))
            check_size(self.domain)


class ListForm(forms.Form):
    items = forms.CharField(widget=forms.Textarea({"rows": 8}))

    def __init__(self, data: QueryDict | None, start: list[dict[str, Any]], kind: Kind) -> None:
        super().__init__(data, initial={"items": "\n".join(start[0]["levels"]) if start else ""})
        self.kind = kind
        self.fields["items"].label = kind.list_label
        self.fields["items"].help_text = kind.list_help or _("One on each line.")

    def clean_items(self) -> None:
        items, allowed = _lines(self.cleaned_data["items"]), self.kind.list_length
        if len(items) not in allowed:
            raise forms.ValidationError(
                gettext("List from %(least)s to %(most)s, each on a line. You have %(count)s."),
                params={"least": allowed[0], "most": allowed[-1], "count": len(items)},
            )
        with invalid_if_refused():
            self.domain = Domain((Issue(str(self.kind.list_label), items),))
