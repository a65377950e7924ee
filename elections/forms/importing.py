from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.engine.formats import SUFFIXES
from elections.forms.fields import FormKeyField, rule_field
from elections.models import Contest
from foundation.fields import LimitedFileField
from foundation.tables.text import MAX_FILE_BYTES


class UploadForm(forms.Form):
    file = LimitedFileField(
        SUFFIXES,
        MAX_FILE_BYTES,
        label=_("Election file"),
        help_text=_(
            "Pabulib (.pb), PrefLib (.cat), abcvoting (.abc.yaml), or a table of ballots "
            "(CSV or XLSX). Up to 100 MB."
        ),
        error_messages={"required": _("Choose a file.")},
    )
    title = forms.CharField(
        label=_("Title (optional)"),
        help_text=_("Leave this empty to use the title in the file."),
        max_length=200,
        required=False,
    )
    key = FormKeyField()


class RecountForm(forms.Form):
    def __init__(self, contest: Contest, data: QueryDict | None) -> None:
        super().__init__(data, initial={"rule": contest.rule, "seats": contest.seats})
        if not contest.for_budget:
            self.fields["seats"] = forms.IntegerField(
                label=_("Seats"),
                help_text=_("How many winners there are."),
                min_value=1,
                max_value=contest.options.count(),
            )
        points = contest.imported.has_points
        self.fields["rule"] = rule_field(
            {name: rule for name, rule in contest.rules.items() if rule.takes_points or not points}
        )
