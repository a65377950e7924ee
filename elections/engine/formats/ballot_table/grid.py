"""Ballots with one column for each option, holding marks, points or ranks."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from elections.engine.formats.ballot_table.answers import Answers
from elections.engine.formats.ballot_table.columns import Column
from elections.engine.formats.checks import check_limits
from elections.engine.profile import MAX_POINTS, Indices
from foundation.messages import InputError, _
from foundation.tables import plain_words
from foundation.tables.text import excerpt

YES = frozenset(
    re.split(
        ",",
        "x,×,y,yes,true,t,✓,✔,✅,☑,☒,+,checked,selected,on,approve,approved,for,support,"
        "ja,oui,si,sí,sim,tak,wahr,vrai,waar,verdadero,prawda",
    )
)
NO = frozenset(
    re.split(
        ",",
        ",n,no,false,f,-,–,—,☐,n/a,na,nan,null,none,-99,unchecked,not selected,off,no answer,"
        "abstain,disapprove,reject,against,nein,non,nee,não,nie,falsch,faux,onwaar,falso,fałsz",
    )
)
NUMERIC = re.compile(r"[-+]?[0-9]{1,20}([.,][0-9]{1,20})?(e[-+]?[0-9]{1,2})?")
ORDINAL = re.compile(r"(?:rank )?([0-9]{1,4})(?:st|nd|rd|th)?(?: choice| place| preference)?")
SAYS_RANKS = re.compile(r"\b(rank\w*|order of preference)\b")
SAYS_POINTS = re.compile(r"\b(points?|scores?)\b")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").split())


def is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(_tidy(cell)))


def number(cell: str) -> int | None:
    """A whole number of points, or a rank."""
    text = _tidy(cell)
    if not NUMERIC.fullmatch(text):
        return int(match[1]) if (match := ORDINAL.fullmatch(text)) else None
    if re.search(r"[1-9][.,]000$", text):  # one, or a thousand?
        return None
    value = Fraction(text.replace(",", "."))
    return int(value) if value.denominator == 1 and 0 <= value <= MAX_POINTS else None


def mark(cell: str, column: Column) -> int | None:
    """1 if the cell chooses the column's option, 0 if it does not, None if it is no mark."""
    text = _tidy(cell)
    if text in YES or (text and text == _tidy(column.option) and not is_numeric(text)):
        return 1
    if text in NO:
        return 0
    value = number(text) if is_numeric(text) else None
    return value if value in (0, 1) else None


def holds_marks(column: Column) -> bool:
    return all(mark(value, column) is not None for value in column.values)


def holds_numbers(column: Column) -> bool:
    return all(number(value) is not None or _tidy(value) in NO for value in column.values)


def read_grid(columns: Sequence[Column], header_line: int) -> Answers:
    names = _names(columns, header_line)
    strays = [column for column in columns if not holds_marks(column)]
    if not strays:
        return Answers.from_grid(names, _grid(columns, mark), "approval")
    if all(c.values in ([], [c.option]) for c in columns):
        return Answers.from_grid(
            names, _grid(columns, lambda cell, _column: bool(cell)), "approval"
        )
    if not all(map(holds_numbers, columns)):
        column = next((column for column in strays if not holds_numbers(column)), strays[0])
        value = next(value for value in column.values if mark(value, column) is None)
        raise InputError(
            _(
                "“%(text)s” under “%(name)s” is not a mark such as 1 or 0, x, yes or no. "
                "Correct it, or delete the column if it is not an option."
            ),
            text=excerpt(value),
            name=excerpt(column.option),
            line=column.line_of(value),
        )
    return _read_numbers(names, columns, strays[0])


def _read_numbers(names: list[str], columns: Sequence[Column], stray: Column) -> Answers:
    grid = _grid(columns, lambda cell, _column: number(cell))
    ordered = np.sort(grid, axis=1)
    is_ranking = ((np.diff(ordered, prepend=0) == 1) | (ordered == 0)).all(axis=1)
    asked = plain_words(columns[0].question or "")
    ranks, points = bool(SAYS_RANKS.search(asked)), bool(SAYS_POINTS.search(asked))
    ordinals = any(number(v) and not is_numeric(v) for c in columns for v in c.values)
    if ordinals or (ranks and not points):
        for row in np.flatnonzero(~is_ranking)[:1]:
            raise InputError(
                _("The ranks on this ballot do not run 1, 2, 3 with each used once."),
                line=stray.lines[row],
            )
        return Answers.from_grid(names, np.where(grid, grid.max() + 1 - grid, 0), "ranked")
    # Differently shaped ballots that all spend the same total can only be points.
    shapes = np.unique(ordered[ordered.any(axis=1)], axis=0)
    shared_out = len(shapes) > 2 and len(set(shapes.sum(axis=1).tolist())) == 1
    if (points and not ranks) or shared_out:
        return Answers.from_grid(names, grid, "points")
    value = next(value for value in stray.values if mark(value, stray) is None)
    raise InputError(
        _(
            "“%(text)s” under “%(name)s” could be points, a rank or a slip. Mark choices with "
            "1 and 0, or head every option like “Points [%(name)s]” or “Rank [%(name)s]”."
        ),
        text=excerpt(value),
        name=excerpt(stray.option),
        line=stray.line_of(value),
    )


def _names(columns: Sequence[Column], line: int) -> list[str]:
    check_limits(options=len(columns), line=line)
    # Without one question over them all, the brackets in “Park [north]” are part of a name.
    one_question = len({column.question for column in columns}) == 1
    names = [c.option if one_question else " ".join(c.heading.split()) for c in columns]
    seen = set()
    for name in names:
        if not name:
            raise InputError(_("A column holds votes, but has no heading."), line=line)
        if _tidy(name) in seen:
            raise InputError(
                _("Two columns are headed “%(name)s”. Keep only one."),
                name=excerpt(name),
                line=line,
            )
        seen.add(_tidy(name))
    return names


def _grid(columns: Sequence[Column], read: Callable[[str, Column], int | None]) -> Indices:
    grid = np.empty((len(columns[0].cells), len(columns)), np.int32)
    for place, column in enumerate(columns):
        meanings = {value: read(value, column) or 0 for value in ("", *column.values)}
        grid[:, place] = list(map(meanings.__getitem__, column.cells))
    return grid
