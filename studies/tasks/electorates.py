"""The other voters, whom every participant's ballot joins."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Annotated

from pydantic import Field, StringConstraints

from elections import limits
from elections.models import Contest, Kind, Option
from foundation.messages import InputError, _
from studies.definition.spec import Spec

type Marks = dict[str, int]

MAX_LINES = 2000
_LINE = re.compile(r"(?:([1-9]\d{0,5})\s*:)?(.*)")
_MARK = re.compile(r"([^\s=]+)\s*(?:=\s*([1-9]\d{0,5}))?")


class Electorate(Spec):
    ballots: Annotated[str, StringConstraints(max_length=400_000)] = Field(
        "",
        title=_("Their ballots"),
        description=_(
            "One kind of ballot a line, such as “12: bus, path” for twelve voters. Put ranks in "
            "order, and points as “bus=7”. Leave it empty to have the voters made up."
        ),
        json_schema_extra={"format": "lines"},
    )
    voters: int = Field(100, ge=1, le=MAX_LINES, title=_("Voters to make up"))
    camps: int = Field(3, ge=1, le=10, title=_("Camps of like-minded voters to make up"))
    seed: int = Field(
        1, ge=0, le=10**9, title=_("Seed"), description=_("Another seed makes other voters.")
    )

    def cast(self, contest: Contest) -> list[tuple[Marks, int]]:
        """Each ballot, with the number of voters who cast it."""
        return list(self._typed(contest) if self.ballots.strip() else self._made_up(contest))

    def _typed(self, contest: Contest) -> Iterator[tuple[Marks, int]]:
        lines = [(at, line) for at, line in enumerate(self.ballots.splitlines(), 1) if line.strip()]
        if len(lines) > MAX_LINES:
            raise InputError(_("The other voters can have at most %(most)s lines."), most=MAX_LINES)
        known = {option.key for option in contest.options.all()}
        for number, line in lines:
            parts = _LINE.fullmatch(line.strip().lower())
            assert parts
            yield _marks(contest, known, parts[2], number), int(parts[1] or 1)

    def _made_up(self, contest: Contest) -> Iterator[tuple[Marks, int]]:
        """Only `random()` is used, as Python promises its sequence and no other method's."""
        draw = Random(self.seed).random
        options = list(contest.options.all())
        tastes = [[draw() for _option in options] for _camp in range(self.camps)]
        for _voter in range(self.voters):
            taste = tastes[int(draw() ** 1.5 * self.camps)]  # Earlier camps are larger.
            liking = [shared + 0.6 * draw() for shared in taste]
            yield marks_by_liking(contest, liking, draw), 1


def _marks(contest: Contest, known: set[str], text: str, line: int) -> Marks:
    marks: Marks = {}
    for rank, item in enumerate(filter(str.strip, re.split("[,;]", text)), 1):
        mark = _MARK.fullmatch(item.strip())
        if mark is None or mark[1] not in known:
            raise InputError(
                _("Line %(number)s of the other voters: “%(name)s” is not an option’s short name."),
                number=line,
                name=item.strip()[:60],
            )
        if mark[1] in marks:
            raise InputError(
                _("Line %(number)s of the other voters names “%(name)s” twice."),
                number=line,
                name=mark[1],
            )
        if bool(mark[2]) != (contest.kind == Kind.POINTS):
            raise InputError(
                _(
                    "Line %(number)s of the other voters: write points, as in “%(name)s=3”, on a "
                    "points ballot and on no other."
                ),
                number=line,
                name=mark[1],
            )
        marks[mark[1]] = rank if contest.kind == Kind.RANKED else int(mark[2] or 1)
    if not marks or limits.breach(contest, marks := _as_points(contest, marks)):
        raise InputError(
            _("Line %(number)s of the other voters is empty, or breaks the ballot’s limits."),
            number=line,
        )
    return marks


def _as_points(contest: Contest, marks: Marks) -> Marks:
    return limits.points_for_ranks(contest, marks) if contest.kind == Kind.RANKED else marks


def marks_by_liking(contest: Contest, liking: Sequence[float], draw: Callable[[], float]) -> Marks:
    """A valid ballot for a voter's favourites. `liking` is in the order of the options."""
    ranked = sorted(zip(liking, contest.options.all(), strict=True), key=lambda pair: -pair[0])
    most = min(contest.max_choices or len(ranked), max(2, len(ranked) // 2), 10)
    wanted = max(contest.min_choices, 1 + int(draw() * most))
    if contest.kind == Kind.POINTS:
        wanted = min(wanted, contest.total_points)
    favourites = [option for _liking, option in ranked]
    chosen = _affordable(contest, favourites, wanted)
    if len(chosen) < contest.min_choices:
        chosen = _affordable(contest, sorted(favourites, key=lambda option: option.cost), wanted)
    if contest.kind == Kind.POINTS:
        each, spare = divmod(contest.total_points, len(chosen))
        return {key: each + (place < spare) for place, key in enumerate(chosen)}
    if contest.kind == Kind.RANKED:
        return _as_points(contest, {key: rank for rank, key in enumerate(chosen, 1)})
    return dict.fromkeys(chosen, 1)


def _affordable(contest: Contest, options: Sequence[Option], wanted: int) -> list[str]:
    chosen: list[str] = []
    spent = Fraction(0)
    for option in options:
        if len(chosen) == wanted:
            break
        if not contest.within_budget or spent + option.cost <= contest.budget:
            chosen.append(option.key)
            spent += option.cost
    return chosen
