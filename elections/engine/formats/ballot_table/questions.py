"""Which of a table's columns hold the vote."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from elections.engine.formats.ballot_table.columns import (
    ASKS_FOR_A_VOTE,
    ASKS_THE_VOTER,
    NAMESAKES,
    Column,
)
from elections.engine.formats.ballot_table.grid import (
    holds_marks,
    holds_numbers,
    is_numeric,
    mark,
    number,
)
from elections.engine.formats.ballot_table.lists import looks_like_lists
from foundation.messages import InputError, _
from foundation.tables.text import quoted

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
NUMBERED_CHOICE = re.compile(r"(?:choice|vote|pick|selection) ?(\d{1,4})")
RANKED_CHOICE = re.compile(
    r"(?:rank|preference) ?(\d{1,4})"
    rf"|(?:(\d{{1,4}})(?:st|nd|rd|th)|({'|'.join(ORDINALS)})) (?:choice|preference|place)"
)


@dataclass(frozen=True)
class Question:
    layout: Literal["grid", "list", "slots", "ranked slots"]
    """A column for each option; one for all choices; or one for each choice made."""
    columns: Sequence[Column]

    @property
    def title(self) -> str:
        first = self.columns[0]
        return first.question or first.heading


def find_question(columns: Sequence[Column], header_line: int) -> Question:
    """The one question that the table answers. With none or several, it is refused."""
    columns = [c for c in columns if not c.is_about_the_voter or _is_namesake(c)]
    groups: defaultdict[str | None, list[Column]] = defaultdict(list)
    for column in columns:
        groups[column.question].append(column)
    plain = groups.pop(None, [])
    lone = {group[0] for group in groups.values() if len(group) == 1}
    found = [q for group in groups.values() if len(group) > 1 and (q := _spread(group))]
    if spread := _spread([c for c in columns if c in lone or c.question is None]):
        found.append(spread)

    taken = {column for question in found for column in question.columns}
    texts = [c for c in plain if c not in taken and not c.is_aside and not holds_marks(c)]
    lists = [column for column in texts if looks_like_lists(column)]
    if not found and not lists:
        lists = [c for c in texts if ASKS_FOR_A_VOTE.search(c.words)] or [
            c for c in texts if _has_repeats(c) and not holds_numbers(c)
        ]
    found += [Question("list", [column]) for column in lists]
    if len(found) > 1:
        raise InputError(
            _(
                "The table seems to answer more than one question: %(names)s. "
                "Delete the columns that are not part of this vote."
            ),
            names=quoted(question.title for question in found),
            line=header_line,
        )
    if not found:
        raise InputError(
            _(
                "No votes were found. Give each option a column with marks such as 1 or x, "
                "or list each voter's choices in one column headed “Choices”."
            ),
            line=header_line,
        )
    return found[0]


def _is_namesake(column: Column) -> bool:
    """A candidate called Ward, say, rather than the voter's ward."""
    marks = {mark(cell, column) for cell in set(column.cells)} if column.key in NAMESAKES else ()
    return marks == {0, 1}


def _has_repeats(column: Column) -> bool:
    return len(column.values) < len(column.cells) - column.cells.count("")


def _spread(columns: list[Column]) -> Question | None:
    """The question, if any, that is spread over some of these columns."""
    for layout, pattern in (("ranked slots", RANKED_CHOICE), ("slots", NUMBERED_CHOICE)):
        places = {c: _place(match) for c in columns if (match := pattern.fullmatch(c.words))}
        if len(places) > 1 and not all(map(holds_marks, places)):
            ordered = sorted(places, key=places.__getitem__)
            return Question("slots" if layout == "slots" else "ranked slots", ordered)
    options = [column for column in columns if _may_be_an_option(column)]
    # “Do you live here?” is no candidate, unless every option is put as such a question.
    plain = [column for column in options if not ASKS_THE_VOTER.search(column.words)]
    if plain or not all(ASKS_FOR_A_VOTE.search(column.words) for column in options):
        options = plain
    voted = [c for c in options if any(mark(v, c) is not None or number(v) for v in c.values)]
    grouped = bool(options) and options[0].question is not None
    enough = len(voted) > 1 or (voted and (grouped or len(options) == len(columns) > 1))
    return Question("grid", options) if enough else None


def _place(match: re.Match[str]) -> int:
    text = next(filter(None, match.groups()))
    return ORDINALS.index(text) + 1 if text in ORDINALS else int(text)


def _may_be_an_option(column: Column) -> bool:
    """Doubtful columns are kept, so that a slip in one is reported rather than passed over."""
    if not column.values:
        return not column.is_aside and not column.option.endswith("?")
    if holds_marks(column):
        return not column.is_aside or any(mark(value, column) for value in column.values)
    if column.is_aside or _numbers_the_rows(column):
        return False
    if column.question is not None:
        return True
    if ASKS_FOR_A_VOTE.search(column.words) and looks_like_lists(column):
        return False
    if holds_numbers(column) or all(map(is_numeric, column.values)):
        return True
    if len(column.values) == 1 and len(column.values[0]) <= 2 and "" in column.cells:
        return True  # a tick that we do not know
    return not column.option.endswith("?") and any(
        mark(value, column) is not None for value in column.values
    )


def _numbers_the_rows(column: Column) -> bool:
    if len(column.values) < len(column.cells) or not all(map(str.isdecimal, column.values)):
        return False
    numbers = [number(value) for value in column.values]
    counts_up = numbers == list(range(numbers[0] or 0, (numbers[0] or 0) + len(numbers)))
    return not column.heading or (counts_up and len(numbers) > 3 and column.question is None)
