"""A table of votes, split into rows to learn from and rows to predict."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from comfort.engine.learning.votes import NAMES, Votes
from foundation.messages import InputError, Message, _
from foundation.tables import Row, Table, plain_words, read_table
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt


def _with_units(*names: str) -> tuple[str, ...]:
    return tuple(name + unit for name in names for unit in (" c", " f", ""))


HEADINGS = {
    "person": ("person", "person id", "subject", "occupant"),
    "preference": ("preference", "thermal preference"),
    "split": ("split",),
    "air_temp_c": _with_units("air temp", "air temperature", "temperature"),
    "seq": ("seq",),
    "radiant_temp_c": _with_units("radiant temp", "radiant temperature"),
    "humidity_pct": ("humidity pct", "humidity", "relative humidity"),
    "air_speed_ms": ("air speed ms", "air speed"),
    "clo": ("clo",),
    "met": ("met",),
    "clothing": ("clothing",),
    "country": ("country",),
    "building": ("building",),
    "room": ("room", "zone"),
}
NEEDED = ("person", "preference", "split", "air_temp_c")
PLACES = ("country", "building", "room")
LIMITS = {
    "air_temp_c": (-30, 55),
    "radiant_temp_c": (-50, 150),
    "humidity_pct": (0, 105),
    "air_speed_ms": (0, 60),
    "clo": (0, 6),
    "met": (0, 20),
    "seq": (0, 10**12),
}
WORDS: dict[str, Mapping[str, int]] = {
    "preference": {name: number for number, name in NAMES.items()},
    "split": {"train": 0, "test": 1},
    "clothing": {"very light": -1, "light": 0, "medium": 1, "heavy": 2},
}
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "-", "?"}


@dataclass(frozen=True)
class Split:
    train: Votes
    test: Votes
    """In the file's order. Every preference is 0 here, so that no model can see an answer."""
    answers: NDArray[np.float64]
    """Of the test rows; NaN where there is none."""
    notes: tuple[Message, ...]


def read_votes(data: bytes, filename: str) -> Split:
    table = read_table(data, filename, known={x for names in HEADINGS.values() for x in names})
    columns = _Columns(table)
    person, split = columns.labels("person"), columns.values("split")
    for name, is_empty in (("person", person == ""), ("split", np.isnan(split))):
        if is_empty.any():
            line = table.rows[is_empty.argmax()].line
            raise InputError(_("“%(column)s” is empty."), column=name, line=line)
    if not split.any():
        raise InputError(_("No row has “test” as its split, so there is nothing to predict."))
    air, preference = columns.values("air_temp_c"), columns.values("preference")
    is_test, is_measured = split == 1, np.isfinite(air)
    is_usable = ~is_test & is_measured & np.isfinite(preference)
    if not is_usable.any():
        raise InputError(_("No “train” row has both a preference and an air temperature."))

    notes = list(table.notes)
    if left_out := int((~is_test & ~is_usable).sum()):
        template = _("Training rows left out for want of a preference or temperature: %(count)s.")
        notes.append(Message(template, {"count": left_out}))
    if unmeasured := int((is_test & ~is_measured).sum()):
        template = _("Test rows with no temperature, predicted at the usual one: %(count)s.")
        notes.append(Message(template, {"count": unmeasured}))
    features = {
        "radiant": columns.values("radiant_temp_c") - air,
        "draught": np.sqrt(columns.values("air_speed_ms")),
        **{name: columns.values(name) for name in ("humidity_pct", "clo", "met", "clothing")},
    }
    votes = Votes(
        person,
        np.where(is_measured, air, _usual(person, air, is_usable)),
        np.where(is_usable, preference, 0),
        features,
        _places(columns, is_usable),
    )
    order = np.argsort(columns.values("seq"), kind="stable")
    return Split(votes[order[is_usable[order]]], votes[is_test], preference[is_test], tuple(notes))


def _usual(
    person: NDArray[np.str_], air: NDArray[np.float64], is_usable: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """For each row, the mean temperature of its person's training rows, or else of all."""
    who = np.unique(person, return_inverse=True)[1]
    counts = np.bincount(who, is_usable)[who]
    sums = np.bincount(who, np.where(is_usable, air, 0))[who]
    return np.where(counts > 0, sums / counts.clip(1), air[is_usable].mean())


def _places(columns: "_Columns", is_usable: NDArray[np.bool_]) -> dict[str, NDArray[np.str_]]:
    """The kinds of place that vary among the training rows, so that no test row shapes the model.

    Room 4 of one building is not room 4 of another.
    """
    places = {name: columns.labels(name) for name in PLACES}
    rooms = places["room"]
    places["room"] = np.where(rooms == "", "", places["building"] + "\n" + rooms)
    return {name: x for name, x in places.items() if len(set(x[is_usable].tolist()) - {""}) > 1}


class _Columns:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.at: dict[str, int] = {}
        headings, line = table.header.cells, table.header.line
        for name, spellings in HEADINGS.items():
            found = [at for at, text in enumerate(headings) if heading_key(text) in spellings]
            if len(found) > 1:
                raise InputError(
                    _("The columns “%(one)s” and “%(other)s” mean the same. Keep only one."),
                    one=excerpt(headings[found[0]]),
                    other=excerpt(headings[found[1]]),
                    line=line,
                )
            if found:
                self.at[name] = found[0]
            elif name in NEEDED:
                raise InputError(_("There is no column “%(column)s”."), column=name, line=line)

    def labels(self, name: str) -> NDArray[np.str_]:
        if name not in self.at:
            return np.full(len(self.table.rows), "")
        for row in self.table.rows:
            if len(row.cells[self.at[name]]) > 100:
                raise self._refusal(_("%(cell)s is longer than 100 characters."), name, row)
        return np.array([" ".join(r.cells[self.at[name]].lower().split()) for r in self.table.rows])

    def values(self, name: str) -> NDArray[np.float64]:
        """NaN where a cell is empty, or the column is not there."""
        if name not in self.at:
            return np.full(len(self.table.rows), np.nan)
        read = self._word if name in WORDS else self._number
        seen: dict[str, float] = {}
        for row in self.table.rows:
            if (cell := row.cells[self.at[name]]) not in seen:
                seen[cell] = math.nan if cell.lower() in MISSING else read(name, row)
        return np.array([seen[row.cells[self.at[name]]] for row in self.table.rows], float)

    def _word(self, name: str, row: Row) -> float:
        if (word := plain_words(row.cells[self.at[name]])) not in WORDS[name]:
            words = ", ".join(WORDS[name])
            raise self._refusal(_("%(cell)s is not one of: %(words)s."), name, row, words=words)
        return WORDS[name][word]

    def _number(self, name: str, row: Row) -> float:
        text = row.cells[self.at[name]].replace("−", "-")
        unit = plain_words(self.table.header.cells[self.at[name]]).split()[-1]
        is_fahrenheit = unit in ("f", "degf", "fahrenheit")
        if name.endswith("_c"):
            text = text.removesuffix("°F" if is_fahrenheit else "°C")
        elif name == "humidity_pct":
            text = text.removesuffix("%")
        # Only a count reaches a thousand, so elsewhere a comma is a decimal comma.
        text = re.sub(r"[,.\s](?=\d{3}\b)", "", text) if name == "seq" else text
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            raise self._refusal(_("%(cell)s is not a number."), name, row) from None
        low, high = LIMITS[name]
        if name.endswith("_c"):
            if is_fahrenheit:
                number = (number - 32) / 1.8
            if not low <= number <= high:
                template = _(
                    "%(cell)s is not between %(low)s and %(high)s °C. "
                    "For Fahrenheit, end the heading with “(°F)”."
                )
                raise self._refusal(template, name, row, low=low, high=high)
        if not low <= number <= high:
            template = _("%(cell)s is not between %(low)s and %(high)s.")
            raise self._refusal(template, name, row, low=low, high=high)
        return number

    def _refusal(self, template: str, name: str, row: Row, **values: object) -> InputError:
        heading, cell = (excerpt(r.cells[self.at[name]]) for r in (self.table.header, row))
        return InputError(template, cell=f"“{cell}” ({heading})", line=row.line, **values)
