"""The ballot as a voter fills it in."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext

from elections.actions.casting import Marks
from elections.limits import breach, cost_of, has_too_many, overspend
from elections.models import Contest, Election, Option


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

    def finds(self, option: Option, ticked: bool) -> bool:
        text = fold(
            " ".join([option.title, option.description, option.district, *option.categories])
        )
        return (
            all(word in text for word in fold(self.words).split())
            and (not self.category or self.category in option.categories)
            and (not self.district or self.district == option.district)
            and (ticked or not self.chosen_only)
        )


@dataclass(frozen=True)
class Line:
    """An option that a search hides stays in the form, so that its tick is kept."""

    option: Option
    ticked: bool
    shown: bool


class Part:
    """One contest's share of the ballot."""

    def __init__(
        self, contest: Contest, options: Iterable[Option], data: QueryDict, search: Search
    ) -> None:
        self.contest = contest
        self.name = f"choice-{contest.pk}"
        ticks = set(data.getlist(self.name))
        self.lines = [Line(o, o.key in ticks, search.finds(o, o.key in ticks)) for o in options]
        self.chosen = [line.option for line in self.lines if line.ticked]
        self.cost = cost_of(self.chosen)
        self.has_too_many = has_too_many(contest, self.chosen)
        self.is_over_budget = bool(overspend(contest, self.chosen))
        self.error = (
            gettext("This ballot names an option that does not exist. Check your choices.")
            if len(self.chosen) != len(ticks)
            else breach(contest, self.chosen)
        )


class BallotForm:
    def __init__(
        self, election: Election, data: QueryDict | None, draw: Callable[[str], str]
    ) -> None:
        """`draw` gives each option its place, so the order is the voter's own."""
        data = data or QueryDict()
        self.is_sent_back = bool(data)
        self.is_cast = data.get("do") == "cast"
        # A refused ballot comes back unfiltered, so that every tick can be found.
        self.search = (
            Search()
            if self.is_cast
            else Search(
                data.get("words", "")[:200],
                data.get("category", ""),
                data.get("district", ""),
                "chosen_only" in data,
            )
        )
        self.parts = [
            Part(c, sorted(c.options.all(), key=lambda o: draw(str(o.pk))), data, self.search)
            for c in election.contests.prefetch_related("options")
        ]
        self.lines = [line for part in self.parts for line in part.lines]

    @property
    def errors(self) -> list[str]:
        return [part.error for part in self.parts if part.error] if self.is_cast else []

    @property
    def is_ready(self) -> bool:
        return self.is_cast and not self.errors

    @property
    def marks(self) -> Marks:
        """Sorted: the order on screen is the voter's own, and would give them away."""
        return {
            str(part.contest.pk): dict.fromkeys(sorted(o.key for o in part.chosen), 1)
            for part in self.parts
        }

    @property
    def shown(self) -> int:
        return sum(line.shown for line in self.lines)

    @property
    def categories(self) -> list[str]:
        return sorted({name for line in self.lines for name in line.option.categories}, key=fold)

    @property
    def districts(self) -> list[str]:
        return sorted({line.option.district for line in self.lines} - {""}, key=fold)
