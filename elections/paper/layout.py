"""What is printed on each district's paper, and the number beside each option."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from django.utils.translation import gettext

from elections.models import Contest, Election, Option, Voter
from elections.models.contests import district_key
from elections.models.election import DistrictRule


@dataclass(frozen=True)
class Line:
    number: int
    option: Option
    contest: Contest

    @property
    def title(self) -> str:
        return gettext(self.option.title) if self.contest.is_motion else self.option.shown("title")


@dataclass(frozen=True)
class Section:
    contest: Contest
    lines: list[Line]

    @property
    def standing(self) -> list[Line]:
        return [line for line in self.lines if not line.option.withdrawn]


@dataclass(frozen=True)
class Sheet:
    """One district's paper: the contests that are for everyone, then its own."""

    district: str
    sections: list[Section]

    def __str__(self) -> str:
        return self.district or gettext("No district")

    @cached_property
    def lines(self) -> dict[int, Line]:
        return {line.number: line for section in self.sections for line in section.lines}

    @cached_property
    def contests(self) -> list[Contest]:
        return [section.contest for section in self.sections]

    @property
    def kinds(self) -> set[str]:
        return {contest.kind for contest in self.contests}


class Layout:
    """No two options of a vote share a number, so a paper in the wrong pile is noticed.

    A withdrawn option keeps its number, so papers printed before and after read alike.
    """

    def __init__(self, election: Election) -> None:
        self.election = election
        contests = sorted(
            election.contests.prefetch_related("options"), key=lambda c: district_key(c.district)
        )
        numbers = count(1)
        self.sections = [
            Section(contest, [Line(next(numbers), o, contest) for o in contest.options.all()])
            for contest in contests
        ]
        self.lines = [line for section in self.sections for line in section.lines]
        names = {district_key(contest.district): contest.district for contest in contests}
        self._sheets = {
            key: Sheet(
                name, [s for s in self.sections if district_key(s.contest.district) in ("", key)]
            )
            for key, name in names.items()
        }
        self.sheets = sorted(self._sheets.values(), key=lambda sheet: not sheet.district)
        self.has_districts = any(names)
        self.at_home = self.has_districts and election.district_rule == DistrictRule.HOME

    def sheet(self, district: str) -> Sheet | None:
        return self._sheets.get(district_key(district))

    def home_of(self, district: str) -> str:
        """Whose paper its people get: none, if the district has no contest of its own."""
        sheet = self.sheet(district)
        return sheet.district if sheet else ""

    def has_paper_for(self, voter: Voter) -> bool:
        return not self.at_home or self.sheet(self.home_of(voter.district)) is not None

    @cached_property
    def edition(self) -> str:
        """The same on every paper of a vote. It changes if a draft is edited after printing."""
        printed = [
            [
                [c.district, c.title, c.kind, c.budget, c.seats, c.min_choices, c.max_choices],
                [c.total_points, c.max_points, c.description],
                [(option.title, option.cost) for option in c.options.all()],
            ]
            for c in (section.contest for section in self.sections)
        ]
        return hashlib.sha256(json.dumps(printed, default=str).encode()).hexdigest()[:6].upper()
