"""One pass over a Pabulib file, keeping what each section says and the lines it says it on."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, field

from elections.engine.formats.checks import (
    check_limits,
    check_lines,
    duplicate_voter,
    repeated,
)
from elections.engine.formats.pabulib.meta import SECTIONS, Meta
from foundation.messages import InputError, _
from foundation.tables import Row
from foundation.tables.delimited import check_cells, unreadable_row
from foundation.tables.reading import ragged_row

MAX_META_ROWS = 1_000
HOME_COLUMNS = ("neighborhood", "neighbourhood", "district")

type Project = tuple[int, dict[str, str]]


@dataclass
class Votes:
    """Each spelling of a ballot once, with the line it first appears on."""

    chosen: list[str] = field(default_factory=list)
    points: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)
    homes: list[tuple[str, int]] = field(default_factory=list)
    """If asked for: each voter's district, and the place of their ballot in these lists."""


class Sections:
    """Ask for `meta`, `projects` and `votes`, in that order."""

    def __init__(self, text: str) -> None:
        check_lines(text)
        check_cells(text.count(";"))
        self.reader = csv.reader(io.StringIO(text, newline=None), delimiter=";")

    def meta(self) -> Meta:
        first = next(self._rows(), None)
        if first is None or _section(first) != "meta":
            raise InputError(
                _("A Pabulib file starts with the line META, and splits its cells by semicolons."),
                line=first and first.line,
            )
        meta = Meta()
        for line, (key, *rest) in self._until("projects"):
            while len(rest) > 1 and not rest[-1]:
                rest.pop()
            key, value = key.lower(), ";".join(rest)
            if key in meta.lines:
                raise repeated(key, meta.lines[key], line)
            if not rest:
                raise ragged_row(line, 1, 2)
            if len(meta.lines) >= MAX_META_ROWS:
                raise InputError(
                    _("META has more than %(most)s rows."), most=MAX_META_ROWS, line=line
                )
            if (key, value.lower()) != ("key", "value"):
                meta.values[key], meta.lines[key] = value, line
        meta.unfold_own_keys()
        return meta

    def projects(self) -> list[Project]:
        header = self._header("project_id", "cost")
        projects: list[Project] = []
        for line, cells in self._until("votes"):
            _check_width(line, cells, len(header))
            projects.append((line, dict(zip(header, cells, strict=False))))
            check_limits(options=len(projects), line=line)
        return projects

    def votes(self, *, with_homes: bool = False) -> Votes:
        header = self._header("voter_id", "vote")
        width, voter_at, vote_at = len(header), header.index("voter_id"), header.index("vote")
        points_at = header.index("points") if "points" in header else None
        home_at = next((header.index(n) for n in HOME_COLUMNS if with_homes and n in header), None)
        votes, reader = Votes(), self.reader
        weights = votes.weights
        voters: dict[str, int] = {}
        places: dict[object, int] = {}
        try:
            for cells in reader:
                line = reader.line_num
                if len(cells) != width or not cells[voter_at].strip():
                    if not "".join(cells).strip():
                        continue
                    _check_width(line, cells, width)
                    if not cells[voter_at].strip():
                        raise InputError(_("This ballot has no voter_id."), line=line)
                voter = cells[voter_at].strip()
                if voters.setdefault(voter, line) != line:
                    raise duplicate_voter(voter, voters[voter], line)
                vote = cells[vote_at]
                key = vote if points_at is None else (vote, cells[points_at])
                place = places.setdefault(key, len(weights))
                if home_at is not None:
                    votes.homes.append((cells[home_at], place))
                if place < len(weights):
                    weights[place] += 1
                    continue
                weights.append(1)
                votes.chosen.append(vote.strip())
                votes.lines.append(line)
                if points_at is not None:
                    points = cells[points_at].strip()
                    votes.points.append("" if points == "None" else points)
        except csv.Error:
            raise unreadable_row(reader.line_num) from None
        return votes

    def _rows(self) -> Iterator[Row]:
        line = self.reader.line_num + 1
        try:
            for cells in self.reader:
                if "".join(cells).strip():
                    yield Row(line, [cell.strip() for cell in cells])
                line = self.reader.line_num + 1
        except csv.Error:
            raise unreadable_row(line) from None

    def _until(self, section: str) -> Iterator[Row]:
        for row in self._rows():
            if _section(row) == section:
                return
            if _section(row):
                break
            yield row
        raise InputError(
            _("The %(name)s section is missing. The file may have been cut short."),
            name=section.upper(),
            line=self.reader.line_num,
        )

    def _header(self, *needed: str) -> list[str]:
        line, cells = next(self._rows(), Row(self.reader.line_num, []))
        names = [cell.lower() for cell in cells]
        while names and not names[-1]:
            names.pop()
        for name in needed:
            if name not in names:
                raise InputError(_("The column “%(name)s” is missing."), name=name, line=line)
        for name in (*needed, "points", "selected"):
            if names.count(name) > 1:
                raise InputError(
                    _("Two columns are headed “%(name)s”. Keep only one."), name=name, line=line
                )
        return names


def _section(row: Row) -> str:
    name = row.cells[0].lower()
    return name if name in SECTIONS and row.filled == 1 else ""


def _check_width(line: int, cells: list[str], width: int) -> None:
    if len(cells) < width or "".join(cells[width:]).strip():
        raise ragged_row(line, len(cells), width)
