from django import forms
from django.utils.translation import gettext_lazy as _

from budgets.engine.moving_in.reading import MAX_BYTES
from foundation.fields import LimitedFileField
from foundation.tables import TABLE_SUFFIXES


class ExportForm(forms.Form):
    target = forms.ChoiceField(
        label=_("What should its rows become?"),
        choices=[
            ("proposals", _("Proposals, to review or put to a vote")),
            ("projects", _("Winning projects, to follow until they are built")),
        ],
        initial="proposals",
        widget=forms.RadioSelect,
    )
    file = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_BYTES,
        label=_("The exported file"),
        help_text=_("CSV or XLSX, of up to 30 MB and 20,000 entries."),
    )
