"""Reading a ballot table."""

from collections.abc import Iterator, Sequence

import numpy as np

from elections.engine.formats.ballot_table.answers import Answers
from elections.engine.formats.ballot_table.columns import IDENTITIES, NAMES, WEIGHTS, Column
from elections.engine.formats.ballot_table.exports import columns_of
from elections.engine.formats.ballot_table.grid import NO, YES, read_grid
from elections.engine.formats.ballot_table.lists import read_lists
from elections.engine.formats.ballot_table.questions import Question, find_question
from elections.engine.formats.checks import duplicate_voter, no_ballots, ranks_note, read_whole
from elections.engine.profile import MAX_VOTERS, Ballots, Option, Profile
from elections.engine.source import ElectionFile
from foundation.messages import InputError, Message, _
from foundation.tables import read_table
from foundation.tables.text import quoted

KNOWN = {"id", "voter", "voter id", "timestamp", "email", "responseid", "choices", "vote"}
NOBODY = {"", "anonymous", "anonym", "anonyme", "anónimo", "anonimowe", "n/a", "-"}


def read(data: bytes, filename: str) -> ElectionFile:
    table = read_table(data, filename, known=KNOWN)
    header = table.header
    if {cell.casefold() for cell in header.cells[1:] or header.cells} <= {*YES, *NO, "0", "1"} and (
        len(set(header.cells)) < len(header.cells)
    ):
        raise _no_headings(header.line)
    columns, left_out = columns_of(table)
    question = find_question(columns, header.line)
    answers = _answers(question, header.line)
    if not answers.names:
        raise no_ballots()
    if question.layout == "list" and _is_a_ballot(question.title, answers.names):
        raise _no_headings(header.line)
    used = set(question.columns)
    others = [column for column in columns if column not in used]
    notes = [*table.notes, *_what_was_read(question, answers, others), *answers.notes, *left_out]
    notes += _check_voters(others)
    if table.blank_rows and not others:
        template = _("Empty rows, which were not counted as ballots: %(count)s.")
        notes.append(Message(template, {"count": table.blank_rows}))
    weights = None
    if column := next((c for c in others if c.key in WEIGHTS and _is_weights(c)), None):
        cells = zip(column.cells, column.lines, strict=True)
        weights = [read_whole(cell, column.heading, line, MAX_VOTERS) for cell, line in cells]
        template = _("Each row counts as many times as its “%(name)s” says.")
        notes.append(Message(template, {"name": column.heading}))
    ballots = Ballots.from_rows(answers.lengths, answers.choices, answers.points, weights)
    return ElectionFile(
        profile=Profile(tuple(Option(name, name=name) for name in answers.names), ballots),
        ballot_kind=answers.kind,
        notes=tuple(notes),
    )


def _is_weights(column: Column) -> bool:
    return any(value[0].isdigit() for value in column.values)


def _is_a_ballot(heading: str, names: list[str]) -> bool:
    pieces = {piece.strip() for piece in heading.replace(";", ",").split(",")} - {""}
    return heading in names or pieces <= set(names)


def _no_headings(line: int) -> InputError:
    return InputError(_("This looks like a ballot. The first row must hold headings."), line=line)


def _answers(question: Question, header_line: int) -> Answers:
    columns = question.columns
    if question.layout == "grid":
        return read_grid(columns, header_line)
    if question.layout == "list":
        return read_lists(columns[0])
    rows = zip(*(column.cells for column in columns), strict=True)
    ballots = [
        [" ".join(cell.split()) for cell in row if cell not in ("", "-", "N/A")] for row in rows
    ]
    return Answers.from_names(ballots, "approval" if question.layout == "slots" else "ranked")


def _what_was_read(question: Question, answers: Answers, others: list[Column]) -> Iterator[Message]:
    values = {
        "columns": quoted(column.heading for column in question.columns),
        "count": len(answers.names),
        "names": quoted(answers.names),
    }
    if question.layout == "grid":
        yield Message(_("These %(count)s columns were read as the options: %(names)s."), values)
    else:
        yield Message(
            _(
                "The choices were read from %(columns)s. They name %(count)s options: %(names)s. "
                "An option that nobody chose cannot be seen in this kind of table."
            ),
            values,
        )
    if headings := [column.heading for column in others if column.heading]:
        yield Message(_("These columns are not votes: %(names)s."), {"names": quoted(headings, 30)})
    if answers.kind == "ranked" and answers.points is not None:
        yield ranks_note(int(np.asarray(answers.points).max(initial=0)))
    elif answers.kind == "points":
        yield Message(_("The numbers were read as points: more is better."))
    elif question.layout == "slots":
        yield Message(_("Every choice counts the same, whichever column it is in."))


def _check_voters(columns: Sequence[Column]) -> Iterator[Message]:
    """Refuse a repeated id or address. People do share names, so that only earns a note."""
    for column in columns:
        addresses = "mail" in column.key and all("@" in value for value in column.values)
        identifies = addresses or column.key in IDENTITIES
        if not identifies and column.key not in NAMES:
            continue
        first: dict[str, int] = {}
        for cell, line in zip(column.cells, column.lines, strict=True):
            voter = cell.casefold() if "@" in cell else cell
            if cell.casefold() in NOBODY or first.setdefault(voter, line) == line:
                continue
            if identifies:
                raise duplicate_voter(cell, first[voter], line)
            yield Message(
                _("Some names, such as on lines %(first)s and %(line)s, appear twice. All count."),
                {"first": first[voter], "line": line},
            )
            break
