"""One contest's share of a ballot: what was entered, and what is wrong with it."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.http import QueryDict
from django.utils.translation import gettext

from elections import limits
from elections.models import Contest, Kind, Option

BLANK = "blank"
"""A motion's fourth radio button, since a radio button cannot be unticked."""


def fold(text: str) -> str:
    """Without case or accents, so that "cafe" finds "Café". The ballot's script does the same."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not _is_accent(c)).lower()


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@dataclass(frozen=True)
class Search:
    words: str = ""
    category: str = ""
    district: str = ""
    chosen_only: bool = False
    named: Callable[[str], str] = str
    """Gives a district or a category as the voter reads it."""

    def finds(self, option: Option, ticked: bool) -> bool:
        about = [
            option.shown("title"),
            option.shown("description"),
            *map(self.named, [option.district, *option.categories]),
        ]
        text = fold(" ".join(about)) if self.words else ""
        return (
            all(word in text for word in fold(self.words).split())
            and (not self.category or self.category in option.categories)
            and (not self.district or self.district == option.district)
            and (ticked or not self.chosen_only)
        )


@dataclass
class Line:
    """An option that a search hides stays in the form, so that its mark is kept."""

    option: Option
    name: str
    typed: str
    is_open: bool
    shown: bool = True

    @property
    def number(self) -> int | None:
        """One for a tick, and 0 for no mark. None if what was typed is not a whole number."""
        typed = self.typed or "0"
        return int(typed) if typed.isdecimal() and len(typed) <= 7 else None

    @property
    def ticked(self) -> bool:
        return self.number != 0


def has_marks(contest: Contest, data: QueryDict) -> bool:
    prefix = f"mark-{contest.pk}-"
    numbers = (str(data[name]).strip(" 0") for name in data if name.startswith(prefix))
    return f"choice-{contest.pk}" in data or any(numbers)


class Part:
    def __init__(
        self,
        contest: Contest,
        data: QueryDict,
        draw: Callable[[str], str],
        search: Search,
    ) -> None:
        self.contest, self.name = contest, f"choice-{contest.pk}"
        self._options, self._draw, self._search = list(contest.options.all()), draw, search
        ticks = set(data.getlist(self.name))
        self.is_left_blank = f"blank-{contest.pk}" in data
        if contest.is_motion:
            self.is_left_blank = ticks == {BLANK}
            ticks -= {BLANK}
        typed = self._typed(data, ticks)
        self._touched = [self._line(option, typed[option]) for option in self._in_order(typed)]
        self._has_stray = bool(ticks if contest.takes_numbers else ticks - {o.key for o in typed})
        self.lost = self._clear_withdrawn()
        self.chosen = [line.option for line in self._touched if line.ticked]
        self.numbers = {line.option.key: line.number for line in self._touched if line.number}
        self.points_given = sum(self.numbers.values())
        self.has_too_many = limits.has_too_many(contest, self.chosen)
        self.is_over_budget = bool(limits.overspend(contest, self.chosen))
        self.error = ""

    @cached_property
    def lines(self) -> list[Line]:
        """Every option, in the voter's order. A ballot that is cast needs only those touched."""
        touched = {line.option.pk: line for line in self._touched}
        lines = [touched.get(o.pk) or self._line(o) for o in self._in_order(self._options)]
        if self._search != Search() and not self.contest.is_motion:
            for line in lines:
                line.shown = self._search.finds(line.option, line.ticked)
        return lines

    @property
    def cost(self) -> Fraction:
        return limits.cost_of(self.chosen)

    @property
    def is_closed(self) -> bool:
        return all(option.withdrawn for option in self._options)

    @property
    def is_done(self) -> bool:
        is_filled = bool(self.chosen) or self.is_left_blank or self.is_closed
        return is_filled and not self.needs_mending

    @property
    def needs_mending(self) -> bool:
        return bool(self.chosen and limits.breach(self.contest, self.points))

    @property
    def has_too_many_points(self) -> bool:
        return self.contest.kind == Kind.POINTS and self.points_given > self.contest.total_points

    @property
    def points(self) -> dict[str, int]:
        """Sorted: the order on screen is the voter's own, and would give them away."""
        numbers = dict(sorted(self.numbers.items()))
        is_ranked = self.contest.kind == Kind.RANKED
        return limits.points_for_ranks(self.contest, numbers) if is_ranked else numbers

    def check(self, *, may_skip: bool) -> None:
        self.error = self._in_typing() or self._in_marks(may_skip)

    def _in_typing(self) -> str:
        for line in self._touched:
            if line.number is None:
                error = gettext("For “%(title)s”, enter a whole number, or leave the box empty.")
                return error % {"title": line.option.shown("title")}
        return limits.unknown_option() if self._has_stray else ""

    def _in_marks(self, may_skip: bool) -> str:
        if self.chosen and self.is_left_blank:
            return gettext(
                "You made choices and also ticked “Leave this part blank”. Undo one or the other."
            )
        if self.chosen or not may_skip:
            return limits.breach(self.contest, self.points)
        if not self.is_done:
            return gettext("Make a choice, or tick “Leave this part blank”.")
        return ""

    def _typed(self, data: QueryDict, ticks: set[str]) -> dict[Option, str]:
        if not self.contest.takes_numbers:
            return {option: "1" for option in self._options if option.key in ticks}
        boxes = ((option, data.get(self._name_of(option), "")) for option in self._options)
        return {option: text.strip()[:20] for option, text in boxes if text}

    def _in_order(self, options: Iterable[Option]) -> list[Option]:
        if self.contest.is_motion:
            return list(options)
        return sorted(options, key=lambda option: self._draw(str(option.pk)))

    def _name_of(self, option: Option) -> str:
        return f"mark-{self.contest.pk}-{option.pk}" if self.contest.takes_numbers else self.name

    def _line(self, option: Option, typed: str = "") -> Line:
        return Line(option, self._name_of(option), typed, not option.withdrawn)

    def _clear_withdrawn(self) -> list[Option]:
        """Take marks off options withdrawn since the form was opened. Lower ranks move up."""
        lost = [line for line in self._touched if line.ticked and not line.is_open]
        gaps = {line.number for line in lost if line.number}
        for line in lost:
            line.typed = ""
        if self.contest.kind == Kind.RANKED and gaps:
            for line in self._touched:
                if rank := line.number:
                    line.typed = str(rank - sum(gap < rank for gap in gaps))
        return [line.option for line in lost]
