"""The organiser's forms."""

from collections import Counter
from datetime import datetime
from typing import Any

from django import forms
from django.core.validators import FileExtensionValidator, URLValidator
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from deliberation.actions.planning import is_subject_fixed
from deliberation.engine.groupings import GROUPINGS, MAX_TRAITS
from deliberation.models import Deliberation, Stage
from deliberation.models.attachments import SUFFIXES
from elections.forms.fields import FormKeyField, WallTimeField, described
from elections.roll import trait_names
from foundation.fields import LimitedFileField

MAX_FILE_BYTES = 100_000_000
MAX_CALLS = 1000
UNITS = {1: _("minutes"), 60: _("hours"), 1440: _("days")}
LONGEST_DAYS = 60


class LinkField(forms.URLField):
    default_validators = [URLValidator(["https"])]
    default_error_messages = {"invalid": _("Enter a whole link that starts with https://")}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=500, required=False, **kwargs)


class SettingsForm(forms.Form):
    """Its fields are named as the deliberation's are."""

    heading: object

    def __init__(self, deliberation: Deliberation, data: QueryDict | None) -> None:
        super().__init__(data, initial={n: getattr(deliberation, n) for n in self.base_fields})
        self.deliberation = deliberation


class DetailsForm(SettingsForm):
    heading = _("Details of the discussion")

    introduction = forms.CharField(
        label=_("A welcome (optional)"),
        help_text=_("People read this before they join. Say what the discussion is for."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    contest = forms.Field()
    starts_at = WallTimeField(label=_("Start by itself at (optional)"), required=False)
    ratings = forms.ChoiceField(
        label=_("Who sees how people rate the options?"),
        choices=Deliberation.Ratings.choices,
        widget=forms.RadioSelect,
    )
    turn_seconds = forms.IntegerField(
        label=_("Seconds for each turn to speak"), min_value=15, max_value=900
    )

    def __init__(self, deliberation: Deliberation, data: QueryDict | None) -> None:
        super().__init__(deliberation, data)
        election = deliberation.election
        self.fields["contest"] = forms.ModelChoiceField(
            election.contests.all(),
            label=_("Which part of the ballot is it about?"),
            help_text=_("Its options are the ones that people rate, argue about and are asked."),
            empty_label=None,
        )
        if is_subject_fixed(deliberation) or (
            deliberation.contest_id and election.contests.count() == 1
        ):
            del self.fields["contest"]
        self.fields["starts_at"].help_text = gettext(
            "In the time of %(zone)s. You must let people in before then. Leave it empty to "
            "start by hand."
        ) % {"zone": election.timezone}
        if deliberation.starts_at:
            self.initial["starts_at"] = timezone.make_naive(deliberation.starts_at, election.zone)
        if deliberation.phase == Deliberation.Phase.RUNNING:
            del self.fields["starts_at"]

    def clean_starts_at(self) -> datetime | None:
        if not (wall := self.cleaned_data["starts_at"]):
            return None
        when = WallTimeField.in_zone(wall, self.deliberation.election.zone)
        if when != self.deliberation.starts_at and when <= timezone.now():
            raise forms.ValidationError(gettext("That time has passed. Choose a later one."))
        return when


class GroupsForm(SettingsForm):
    heading = _("How people are grouped")

    grouping = forms.ChoiceField(
        label=_("Who sits together?"),
        widget=forms.RadioSelect,
        choices=lambda: [
            (name, described(gettext(grouping.title), gettext(grouping.description)))
            for name, grouping in sorted(GROUPINGS.items(), key=lambda pair: pair[0] != "golfer")
        ],
    )
    room_size = forms.IntegerField(
        label=_("People in each room"),
        help_text=_("With 6 to 10, everyone has time to speak."),
        min_value=2,
        max_value=100,
    )
    mix_by = forms.Field()
    mix_by_opinion = forms.BooleanField(
        label=_("Use the opening poll to find who thinks alike"),
        help_text=_("Nobody sees a person’s answers, but “Like with like” shows who agrees."),
        required=False,
    )

    def __init__(self, deliberation: Deliberation, data: QueryDict | None) -> None:
        super().__init__(deliberation, data)
        names = dict.fromkeys([*trait_names(deliberation.election), *deliberation.mix_by])
        self.fields["mix_by"] = forms.MultipleChoiceField(
            label=_("Use these columns of the roll"),
            choices=[(name, name) for name in names],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if not names:
            del self.fields["mix_by"]

    def clean(self) -> None:
        given = self.cleaned_data
        if (grouping := GROUPINGS.get(given.get("grouping", ""))) is None:
            return
        traits = len(given.get("mix_by", ())) + given["mix_by_opinion"]
        has_poll = self.deliberation.stages.filter(kind=Stage.Kind.OPENING_POLL).exists()
        if given["mix_by_opinion"] and not has_poll:
            self.add_error("mix_by_opinion", _("There is no opening poll. Add one first."))
        elif traits > MAX_TRAITS:
            self.add_error("mix_by", _("Tick at most %(most)s.") % {"most": MAX_TRAITS})
        elif grouping.needs_traits and not traits:
            problem = _("This needs to know how people differ. Tick a box below.")
            self.add_error("grouping", problem)
        elif traits and not grouping.uses_traits:
            problem = _("This takes no notice of how people differ. Untick the boxes below.")
            self.add_error("grouping", problem)


class CallsForm(SettingsForm):
    heading = _("Video calls")

    video_link = LinkField(
        label=_("The call for everyone together (optional)"),
        help_text=_("People see it in the lobby too. Make the call in any video service."),
    )
    room_links = forms.CharField(
        label=_("A call for each room (optional)"),
        help_text=_("One link on each line: room 1 first, then room 2. They serve every round."),
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def __init__(self, deliberation: Deliberation, data: QueryDict | None) -> None:
        super().__init__(deliberation, data)
        self.initial["room_links"] = "\n".join(deliberation.room_links)

    def clean_room_links(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["room_links"].splitlines()]
        if sum(map(bool, lines)) > MAX_CALLS:
            raise forms.ValidationError(_("Give at most %(most)s links.") % {"most": MAX_CALLS})
        links = [self._link(number, line) for number, line in enumerate(lines, 1) if line]
        for link, times in Counter(links).items():
            if times > 1:
                raise forms.ValidationError(
                    _("Two rooms would share the call %(link)s"), params={"link": link}
                )
        return links

    def _link(self, number: int, line: str) -> str:
        try:
            return str(LinkField().clean(line))
        except forms.ValidationError as error:
            params = {"line": number, "cause": error.messages[0]}
            raise forms.ValidationError(_("Line %(line)s: %(cause)s"), params=params) from None


class StageForm(forms.Form):
    kind = forms.ChoiceField(label=_("What happens?"), widget=forms.RadioSelect)
    title = forms.CharField(label=_("Title (optional)"), max_length=200, required=False)
    agenda = forms.CharField(
        label=_("Agenda (optional)"),
        help_text=_("What people should do or talk about. They can read it from the lobby on."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    length = forms.IntegerField(
        label=_("How long does it last?"),
        help_text=_("Leave this empty if a facilitator, and not the clock, will end it."),
        min_value=1,
        required=False,
    )
    unit = forms.TypedChoiceField(
        label=_("Counted in"), choices=UNITS.items(), coerce=int, widget=forms.RadioSelect
    )
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, stage: Stage, data: QueryDict | None) -> None:
        """An unsaved stage stands for a new one."""
        kinds = list(stage.deliberation.stages.values_list("kind", flat=True))
        length, unit = in_largest_unit(stage.minutes) if stage.minutes else (None, 1)
        initial = {name: getattr(stage, name) for name in ("kind", "title", "agenda")}
        super().__init__(
            data, initial=initial | {"length": length, "unit": unit, "seen": len(kinds)}
        )
        # Once sent, any kind will do: the action knows a second click from a second poll.
        self.fields["kind"].choices = [  # type: ignore[attr-defined]
            (kind, label)
            for kind, label in Stage.Kind.choices
            if self.is_bound or not (kind in kinds and Stage(kind=kind).is_poll)
        ]
        if stage.pk:
            del self.fields["kind"], self.fields["seen"]
        if stage.is_current:
            del self.fields["length"], self.fields["unit"]

    def clean(self) -> None:
        given = self.cleaned_data
        length, unit = given.pop("length", None), given.pop("unit", None)
        given["minutes"] = length * unit if length and unit else None
        if (given["minutes"] or 0) > LONGEST_DAYS * 1440:
            problem = _("A step can last at most %(most)s days.") % {"most": LONGEST_DAYS}
            self.add_error("length", problem)


def in_largest_unit(minutes: int) -> tuple[int, int]:
    unit = max(unit for unit in UNITS if minutes % unit == 0)
    return minutes // unit, unit


class AttachmentForm(forms.Form):
    title = forms.CharField(label=_("What is it called?"), max_length=200)
    file = LimitedFileField(
        [f".{suffix}" for suffix in SUFFIXES],
        MAX_FILE_BYTES,
        label=_("Upload a file"),
        help_text=_("A PDF, office document, picture, MP3, or MP4 or WebM video, up to 100 MB."),
        required=False,
        validators=[
            FileExtensionValidator(
                SUFFIXES, _("We cannot take this kind of file. Use one of: %(allowed_extensions)s.")
            )
        ],
    )
    link = LinkField(label=_("Or give a link"), help_text=_("It opens on its own site."))
    key = FormKeyField()

    def clean(self) -> None:
        given = self.cleaned_data
        if {"file", "link"} <= set(given) and bool(given["file"]) == bool(given["link"]):
            self.add_error("file", _("Choose a file or give a link, but not both."))


class MoreTimeForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=LONGEST_DAYS * 1440, required=False)
    ends_at = forms.DateTimeField(required=False)
