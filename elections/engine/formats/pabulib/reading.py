"""Reading a Pabulib file."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from elections.engine.formats.checks import check_stated, ranks_note, read_number, repeated
from elections.engine.formats.pabulib.homes import ballots_by_home
from elections.engine.formats.pabulib.marks import Marks, outside_limits
from elections.engine.formats.pabulib.meta import Meta
from elections.engine.formats.pabulib.methods import read_method
from elections.engine.formats.pabulib.sections import Project, Sections
from elections.engine.method import Method
from elections.engine.profile import MAX_POINTS, Ballots, Integers, Option, Profile
from elections.engine.source import ElectionFile
from foundation.messages import InputError, Message, _
from foundation.tables.text import decode, excerpt

KINDS: dict[str, Literal["approval", "points", "ranked"]] = {
    "approval": "approval",
    "choose-1": "approval",
    "cumulative": "points",
    "scoring": "points",
    "ordinal": "ranked",
}


def read(data: bytes, filename: str, *, with_homes: bool = False) -> ElectionFile:
    sections = Sections(decode(data))
    meta, projects = sections.meta(), sections.projects()
    votes = sections.votes(with_homes=with_homes)
    for key, found in (("num_projects", len(projects)), ("num_votes", sum(votes.weights))):
        if (stated := meta.whole(key)) is not None:
            check_stated(key, stated, found, meta.lines[key])
    options = _options(projects, meta)
    budget = meta.number("budget")
    if budget is None:
        raise InputError(_("META does not give the budget."))
    method, method_note = read_method(meta, budget)
    _check_exclusive(method, options, meta)

    kind = _kind(meta, has_points=any(votes.points))
    if kind == "points" and any(votes.chosen) and not votes.points:
        raise InputError(_("The column “%(name)s” is missing."), name="points")
    positions = {project["project_id"]: place for place, (_line, project) in enumerate(projects)}
    with_points = (kind == "points" and bool(votes.points)) or (
        kind == "ranked" and any(votes.points)
    )
    marks = Marks.parse(votes, positions, with_points=with_points)
    homes = votes.homes
    del sections, votes

    notes = []
    if kind == "ranked" and marks.points is None and len(marks.choices):
        marks.points, note = _points_by_rank(marks, projects, meta)
        notes.append(note)
    notes += _irregularities(marks, projects, meta)
    ballots = Ballots.from_rows(marks.lengths, marks.choices, marks.points, marks.weights)
    profile = Profile(options, ballots)
    seats = meta.whole("cmas_seats")
    return ElectionFile(
        profile=profile,
        title=meta.text("description"),
        ballot_kind=kind,
        budget=budget if seats is None else None,
        currency=meta.text("currency"),
        seats=seats,
        method=method,
        method_note=method_note,
        official_winners=_official_winners(projects, options),
        notes=(*notes, *outside_limits(profile, meta)),
        meta={meta.unescape(key): meta.text(key) for key in meta.values},
        homes=ballots_by_home(marks, homes),
    )


def _kind(meta: Meta, has_points: bool) -> Literal["approval", "points", "ranked"]:
    name = meta.text("vote_type").lower() or ("cumulative" if has_points else "approval")
    if name not in KINDS:
        raise InputError(
            _("The vote_type “%(name)s” is not one of: %(known)s."),
            name=excerpt(name),
            known=", ".join(KINDS),
            line=meta.lines["vote_type"],
        )
    return KINDS[name]


def _options(projects: list[Project], meta: Meta) -> tuple[Option, ...]:
    if not projects:
        raise InputError(_("The file lists no projects."))
    options = []
    lines: dict[str, int] = {}
    for line, project in projects:
        given = {key: text for key, text in project.items() if text.lower() != "none"}
        project_id = meta.unescape(project["project_id"])
        if not project_id:
            raise InputError(_("This project has no project_id."), line=line)
        if lines.setdefault(project_id, line) != line:
            raise repeated(project_id, lines[project_id], line)
        options.append(
            Option(
                id=project_id,
                cost=read_number(project["cost"], "cost", line),
                name=meta.unescape(given.get("name", "")),
                categories=meta.split(given.get("category") or given.get("categories", "")),
                district=meta.unescape(given.get("district") or given.get("neighborhood", "")),
            )
        )
    return tuple(options)


def _check_exclusive(method: Method | None, options: tuple[Option, ...], meta: Meta) -> None:
    named = {option_id for group in method.exclusive for option_id in group} if method else set()
    for option_id in sorted(named - {option.id for option in options}):
        raise InputError(
            _("“%(id)s” is in a group of which only one can win, but is not a project."),
            id=excerpt(option_id),
            line=meta.lines["cmas_exclusive"],
        )


def _column(projects: list[Project], name: str) -> list[Fraction | None]:
    """A column that is only compared or reported, so a cell that is no number is passed over."""
    numbers: list[Fraction | None] = [None] * len(projects)
    for place, (line, project) in enumerate(projects):
        with suppress(InputError):
            numbers[place] = read_number(project.get(name, ""), name, line)
    return numbers


def _official_winners(
    projects: list[Project], options: tuple[Option, ...]
) -> frozenset[str] | None:
    selected = _column(projects, "selected")
    if all(value is None for value in selected):
        return None
    return frozenset(o.id for o, value in zip(options, selected, strict=True) if value == 1)


def _points_by_rank(marks: Marks, projects: list[Project], meta: Meta) -> tuple[Integers, Message]:
    """A first choice gets `max_length` points, unless another scale gives the `score` column."""
    usual = min(meta.whole("max_length") or len(projects), MAX_POINTS)
    scores = _column(projects, "score")
    scales = (usual, int(marks.lengths.max(initial=1)), None)
    top = next(
        (s for s in scales if marks.totals(len(projects), marks.by_rank(s)) == scores), usual
    )
    if top is None:
        return marks.by_rank(top), Message(
            _(
                "Ranks were turned into points as in the file's own scores: "
                "1 for the last choice on a ballot, and so on up."
            )
        )
    return marks.by_rank(top), ranks_note(top)


def _irregularities(marks: Marks, projects: list[Project], meta: Meta) -> Iterator[Message]:
    if voters := marks.with_repeats(len(projects)):
        yield Message(
            _("Ballots that name a project more than once: %(count)s. It counts once on each."),
            {"count": voters},
        )
    for name, points in (("votes", None), ("score", marks.points)):
        if name not in projects[0][1] or (name == "score" and points is None):
            continue
        totals = zip(
            projects, _column(projects, name), marks.totals(len(projects), points), strict=True
        )
        wrong = [
            (row, found) for (_line, row), stated, found in totals if stated not in (None, found)
        ]
        if wrong:
            row, found = wrong[0]
            yield Message(
                _(
                    "Projects whose “%(column)s” column differs from the ballots: %(count)s. "
                    "For “%(id)s” it says %(stated)s and the ballots give %(found)s. "
                    "The count uses the ballots."
                ),
                {
                    "column": name,
                    "count": len(wrong),
                    "id": excerpt(row["project_id"]),
                    "stated": row[name],
                    "found": found,
                },
            )
    if others := sum(value not in (None, 0, 1) for value in _column(projects, "selected")):
        yield Message(
            _(
                "Projects marked as chosen in another way, such as with money from outside the "
                "budget: %(count)s. They are not taken as official winners."
            ),
            {"count": others},
        )
    if meta.raw("budget_per_neighborhood"):
        yield Message(_("The file gives a budget for each neighbourhood. These are not applied."))
