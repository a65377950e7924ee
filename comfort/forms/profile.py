"""An occupant's profile. Every answer is picked from a list, so it is quick on a phone."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from comfort.actions.profiles import Profile
from comfort.engine.day_schedules import PARTS, SCHEDULES
from comfort.models import Building, Occupant
from comfort.schedules import AIR_LABELS
from comfort.templatetags.comfort import degrees
from foundation import mail
from foundation.access.forms import email_field
from foundation.languages.fields import NamedChoiceField

PART_NAMES = {"morning": _("Morning"), "afternoon": _("Afternoon"), "evening": _("Evening")}
AIR = list(enumerate(AIR_LABELS))
SCHEDULE_NAMES = {
    "cool": _("Cool all day"),
    "mild": _("Mild all day"),
    "warm": _("Warm all day"),
    "warm_start": _("Warm morning, then cooler"),
    "cool_start": _("Cool morning, then warmer"),
}
ASKS = [
    (0, _("Never")),
    (1, _("Once a week at most")),
    (2, _("Twice a week at most")),
    (5, _("Five times a week at most")),
]
TEMPERATURES = [half / 2 for half in range(32, 57)]


def _pick(label: Any, choices: Any, coerce: Any = int, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, empty_value=None, **options
    )


def _with_current[T: float](offered: list[T], current: T | None) -> list[T]:
    """What is stored stays on offer, so that saving never changes an answer by itself."""
    return sorted({*offered} if current is None else {*offered, current})


class ProfileForm(forms.Form):
    def __init__(
        self, building: Building, occupant: Occupant | None, data: QueryDict | None, zone: str = ""
    ) -> None:
        self.building = building
        self.person = occupant or Occupant(building=building, unit=building.unit)
        self.parts = [
            part
            for part, hours in PARTS.items()
            if hours.start < building.closes and building.opens < hours.stop
        ]
        super().__init__(data)
        self._ask_where_and_when(zone)
        self._ask_wishes()
        self._ask_for_ranking()
        self._ask_how_often()

    def _ask_where_and_when(self, zone: str) -> None:
        person, building = self.person, self.building
        self.fields["zone"] = zones = NamedChoiceField(
            building.zones.all(),
            to_field_name="key",
            label=_("Your usual zone"),
            empty_label=_("Choose a zone"),
            error_messages={"required": _("Choose the zone where you spend most time.")},
        )
        zones.owner = building
        # Given to the field instead, it would take away “Choose a zone” and so pick the first.
        self.initial["zone"] = person.zone.key if person.zone else zone or self._last_voted_in()
        self.fields["days"] = forms.TypedMultipleChoiceField(
            label=_("Your usual days"),
            choices=[(day, WEEKDAYS[day]) for day in sorted({*building.open_days, *person.days})],
            coerce=int,
            initial=person.days or building.open_days,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Choose at least one day.")},
        )
        opens, closes = building.opens, building.closes
        for name, label, hours, current, usual in (
            ("arrives", _("You arrive at"), range(opens, closes), person.arrives, opens),
            ("leaves", _("You leave at"), range(opens + 1, closes + 1), person.leaves, closes),
        ):
            choices = [(hour, f"{hour:02}:00") for hour in _with_current(list(hours), current)]
            self.fields[name] = _pick(label, choices, initial=usual if current is None else current)

    def _last_voted_in(self) -> str:
        vote = self.person.votes.order_by("at").last() if self.person.pk else None
        return vote.zone.key if vote else ""

    def _ask_wishes(self) -> None:
        person = self.person
        units = [person.unit, "C" if person.unit == "F" else "F"]
        self.fields["unit"] = _pick(
            _("Show temperatures in"),
            [("C", _("Celsius (°C)")), ("F", _("Fahrenheit (°F)"))],
            str,
            initial=person.unit,
            widget=forms.RadioSelect,
        )
        for part in self.parts:
            stated = person.temperatures.get(part)
            stated = None if stated is None else float(stated)
            # Both units, since without a script the list cannot follow the choice above.
            choices = [
                (str(value), " / ".join(degrees(value, unit) for unit in units))
                for value in _with_current(TEMPERATURES, stated)
            ]
            self.fields[f"{part}_temperature"] = _pick(
                _("%(part)s temperature") % {"part": PART_NAMES[part]},
                [("", _("Not sure")), *choices],
                float,
                required=False,
                initial=stated and str(stated),
            )
            self.fields[f"{part}_air"] = _pick(
                _("%(part)s fresh air") % {"part": PART_NAMES[part]},
                [("", _("I don't mind")), *AIR],
                required=False,
                initial=person.ventilation.get(part),
            )

    def _ask_for_ranking(self) -> None:
        person = self.person
        places = [("", _("Not ranked")), (1, _("1 (the best)"))]
        later = [(place, str(place)) for place in range(2, len(SCHEDULES) + 1)]
        for name, (morning, afternoon, _evening) in SCHEDULES.items():
            hint = degrees(morning, person.unit)
            if afternoon != morning:
                hint = _("%(morning)s, then %(later)s from noon") % {
                    "morning": hint,
                    "later": degrees(afternoon, person.unit),
                }
            self.fields[f"rank_{name}"] = _pick(
                SCHEDULE_NAMES[name],
                [*places, *later],
                required=False,
                help_text=hint,
                initial=person.ranking.index(name) + 1 if name in person.ranking else None,
            )

    def _ask_how_often(self) -> None:
        person = self.person
        other = _("%(number)s times a week at most") % {"number": person.asks_a_week}
        self.fields["asks_a_week"] = _pick(
            _("How often may we ask how you feel?"),
            sorted(({person.asks_a_week: other} | dict(ASKS)).items()),
            help_text=_("You can always tell us without being asked."),
            initial=person.asks_a_week,
            widget=forms.RadioSelect,
        )
        if mail.is_set_up() or person.email:
            field = self.fields["email"] = email_field(autocomplete="email")
            field.required, field.initial = False, person.email
            field.label = _("Email address (optional)")
            field.help_text = _("Without one, we ask only when you open your plan.")

    def wish_fields(self) -> list[forms.BoundField]:
        return [self[f"{part}_{what}"] for part in self.parts for what in ("temperature", "air")]

    def rank_fields(self) -> list[forms.BoundField]:
        return [self[f"rank_{name}"] for name in SCHEDULES]

    def clean(self) -> None:
        answers = self.cleaned_data
        if answers.get("arrives", -1) >= answers.get("leaves", 25):
            self.add_error("leaves", gettext("Choose a time after you arrive."))
        taken = set()
        for name in SCHEDULES:
            if (place := answers.get(f"rank_{name}")) in taken:
                text = gettext("Another day has number %(place)s. Use each number once.")
                self.add_error(f"rank_{name}", text % {"place": place})
            elif place:
                taken.add(place)

    def profile(self) -> Profile:
        answers = self.cleaned_data
        places = {name: place for name in SCHEDULES if (place := answers[f"rank_{name}"])}
        return Profile(
            unit=answers["unit"],
            days=sorted(set(answers["days"])),
            arrives=answers["arrives"],
            leaves=answers["leaves"],
            temperatures=self._by_part("temperature", self.person.temperatures),
            ventilation=self._by_part("air", self.person.ventilation),
            ranking=sorted(places, key=places.__getitem__),
            asks_a_week=answers["asks_a_week"],
        )

    def _by_part(self, what: str, stored: dict[str, Any]) -> dict[str, Any]:
        """A part of the day in which the building is now closed keeps its answer."""
        merged = stored | {part: self.cleaned_data[f"{part}_{what}"] for part in self.parts}
        return {part: value for part, value in merged.items() if value is not None}
