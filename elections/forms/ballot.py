"""The ballot as a voter fills it in."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.http import QueryDict
from django.utils.translation import gettext

from elections import limits
from elections.blank_ballot import BlankBallot, blank_ballot
from elections.forms.ballot_parts import Line, Part, Search, fold, has_marks
from elections.models import Election, Option
from elections.models.contests import district_key

NO_DISTRICT = "-"


class Problem(NamedTuple):
    text: str
    anchor: str = ""


class BallotForm:
    def __init__(
        self,
        election: Election,
        data: QueryDict | None,
        draw: Callable[[str], str],
        home_district: str | None = "",
        blank: BlankBallot | None = None,
    ) -> None:
        """`draw` gives each option its place, so the order is the voter's own.

        `home_district` is None where there is no voter, as in a preview.
        """
        data = data or QueryDict()
        self.is_cast = data.get("do") == "cast"
        self._named = election.named
        self.search = self._search(data)
        self.blank = blank or blank_ballot(election)
        contests = self.blank.contests
        names = {district_key(c.district): c.district for c in contests if c.district}
        self.places = sorted(names.values(), key=self._as_read)
        self.has_common_parts = any(not contest.district for contest in contests)
        is_free = home_district is None or election.district_rule != "home"
        self.picks_place = bool(names) and is_free
        asked = data.get("voting_in", "") if self.picks_place else home_district or ""
        self.place = names.get(district_key(asked), "")
        self.skips_place = self.picks_place and self.has_common_parts and asked == NO_DISTRICT
        is_picked = bool(self.place or self.skips_place) and data.get("do") != "change"
        self.is_picking = self.picks_place and not is_picked
        self.forgot_place = self.is_picking and data.get("do") in ("district", "cast")

        reach = {"", district_key(self.place)}
        own = [contest for contest in contests if district_key(contest.district) in reach]
        if not election.is_running:
            prefetch_related_objects(own, "options")
        self.parts = [Part(c, data, draw, self.search) for c in own]
        self.has_parts = len(contests) > 1
        self.may_be_empty = limits.may_be_empty(own)
        self.may_skip = len(own) > 1 or self.may_be_empty
        self._strays = [c for c in contests if c not in own and has_marks(c, data)]
        self.problems = self._check() if self.is_cast else []

    @cached_property
    def lines(self) -> list[Line]:
        return [line for part in self.parts if not part.contest.is_motion for line in part.lines]

    @property
    def errors(self) -> list[str]:
        return [problem.text for problem in self.problems]

    @property
    def is_ready(self) -> bool:
        return self.is_cast and not self.problems

    @property
    def marks(self) -> dict[str, dict[str, int]]:
        """A part left blank is left out, and its voter is not one of that contest's voters."""
        return {str(part.contest.pk): part.points for part in self.parts if part.chosen}

    @property
    def parts_done(self) -> int:
        return sum(part.is_done for part in self.parts)

    @property
    def tallied(self) -> Part:
        """The one part that the bar has room for: one that is wrong, or the last filled in."""
        filled = [part for part in self.parts if part.chosen and not part.contest.is_motion]
        wrong = [part for part in filled if part.needs_mending]
        return (wrong or filled[::-1] or self.parts)[0]

    @cached_property
    def shown(self) -> int:
        return sum(line.shown for line in self.lines)

    @cached_property
    def categories(self) -> list[str]:
        return sorted(
            {name for line in self.lines for name in line.option.categories}, key=self._as_read
        )

    @cached_property
    def districts(self) -> list[str]:
        return sorted({line.option.district for line in self.lines} - {""}, key=self._as_read)

    def _as_read(self, name: str) -> str:
        return fold(self._named(name))

    def _search(self, data: QueryDict) -> Search:
        """Any other button brings the ballot back unfiltered, so that every mark can be found."""
        if data.get("do") != "search":
            return Search()
        return Search(
            data.get("words", "")[:200],
            data.get("category", ""),
            data.get("district", ""),
            "chosen_only" in data,
            self._named,
        )

    def _check(self) -> list[Problem]:
        if self.is_picking:
            return [Problem(gettext("Choose a district first."))]
        if not self.parts:
            return [Problem(gettext("No part of this ballot is for your district."))]
        problems = []
        if self._strays:
            stray = (
                gettext("You can vote in one district only. Choices in another were cleared.")
                if self.picks_place
                else gettext("You can vote only where you live. Choices elsewhere were cleared.")
            )
            problems.append(Problem(stray))
        for part in self.parts:
            part.check(may_skip=self.may_skip)
            problems += self._problems_of(part)
        if problems or self.may_be_empty or any(part.chosen for part in self.parts):
            return problems
        return [Problem(limits.nothing_chosen())]

    def _problems_of(self, part: Part) -> list[Problem]:
        texts = [_withdrawn(option) for option in part.lost]
        if part.error:
            is_alone = len(self.parts) == 1
            texts.append(part.error if is_alone else limits.about(part.contest, part.error))
        return [Problem(text, f"part-{part.contest.pk}") for text in texts]


def _withdrawn(option: Option) -> str:
    return gettext(
        "“%(title)s” has been withdrawn, so we took it off your ballot. "
        "Your other choices are kept. Check them, then cast your ballot again."
    ) % {"title": option.shown("title")}
