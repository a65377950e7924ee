"""Ballots that list their choices in one cell.

Google Forms joins choices with a comma and a space, and does nothing about names that hold
one. Such names are put together again from how the pieces occur across all the ballots.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise

from elections.engine.formats.ballot_table.answers import Answers
from elections.engine.formats.ballot_table.columns import Column
from elections.engine.formats.checks import check_limits
from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt, quoted

BALLOTS_THAT_SHOW_ONE_NAME = 5
"""Two pieces never seen apart on this many differing ballots are taken for one name."""

EDGE = ""
ENCLOSED = r'\([^()]{0,200}\)|"[^"]{0,200}"'
ITEMS = {
    ";": re.compile(r"[^;]+"),
    "\n": re.compile(r"[^\n]+"),
    "|": re.compile(r"[^|]+"),
    ",": re.compile(rf"(?:{ENCLOSED}|[^,])+"),
    ", ": re.compile(rf"(?:{ENCLOSED}|(?<=\d),(?=\d{{3}}\b)|[^,])+"),
    "tight comma": re.compile(rf"(?:{ENCLOSED}|, |(?<=\d),(?=000\b)|[^,])+"),
}
CODE = re.compile(r"\S|\S*\d\S*|(?i:option|project|candidate) \S+")

type Lists = dict[str, list[str]]
type Pair = tuple[str, str]


def looks_like_lists(column: Column) -> bool:
    """Whether the same items turn up in differing lists, which free text hardly does."""
    lists = [{item.strip() for item in re.split(r"[,;|\n]", v)} - {""} for v in column.values[:500]]
    times = Counter(item for items in lists for item in items)
    return sum(n for n in times.values() if n > 1) * 2 >= times.total() > len(lists)


def read_lists(column: Column) -> Answers:
    check_limits(marks=sum(cell.count(",") + cell.count(";") for cell in column.values))
    separator = _separator(column)
    lists = _split(column.values, separator)
    items = {item.casefold() for listed in lists.values() for item in listed}
    check_limits(options=len(items))
    notes = []
    if separator == ", ":
        lists, joined = _join_names(lists, column)
        if joined:
            template = _("Each of these was read as one option with a comma in it: %(names)s.")
            notes.append(Message(template, {"names": quoted(sorted(joined))}))
    else:
        _check_one_separator(lists, items, column)
    if len(lists) > 1 and all(len(set(listed)) == len(items) > 1 for listed in lists.values()):
        raise InputError(
            _(
                "Every ballot under “%(name)s” lists all the options, so they may be rankings. "
                "Give each option a column, headed like “Rank [Option]”."
            ),
            name=excerpt(column.heading),
        )
    ballots = [lists.get(cell, []) for cell in column.cells]
    return Answers.from_names(ballots, "approval", tuple(notes))


def _split(cells: list[str], separator: str) -> Lists:
    tidied: dict[str, str] = {}

    def tidy(item: str) -> str:
        if item not in tidied:
            name = " ".join(unicodedata.normalize("NFC", item).split())
            tidied[item] = name[1:-1] if re.fullmatch(r'"[^"]*,[^"]*"', name) else name
        return tidied[item]

    find = ITEMS[separator].findall
    return {cell: list(filter(None, map(tidy, find(cell)))) for cell in cells}


def _separator(column: Column) -> str:
    text = "\0".join(column.values) + "\0"
    present = [separator for separator in ";\n|" if separator in text]
    if re.search(r"\D,[^\s\0]|,(?!\d{3}\b)\d", text) and ", " in text:
        present += ["tight comma", ", "]  # Qualtrics puts no space after a separating comma
    elif "," in text:
        present.append(", " if ", " in text else ",")
    if len(present) < 2 or all(cell.endswith(";") for cell in column.values):
        return [*present, ";"][0]

    def variety(separator: str) -> float:
        """The wrong separator leaves each differing list looking like an option of its own."""
        lists = _split(column.values[:2000], separator).values()
        items = [item.casefold() for listed in lists for item in listed]
        return len(set(items)) / (len(items) or 1)

    best = min(present, key=variety)
    tight = next((cell for cell in column.values if re.search(r";(\S|$)", cell)), None)
    if tight and best != ";":  # no name has such a semicolon
        if variety(best) < 0.7 * variety(";"):
            raise _one_or_two(tight, tight, column)
        return ";"
    return best


def _check_one_separator(lists: Lists, items: set[str], column: Column) -> None:
    for item in sorted(items):
        pieces = [piece.strip() for piece in re.split(r"[,;]", item) if piece.strip()]
        if pieces != [item] and items.issuperset(pieces):
            cell = next(c for c, listed in lists.items() if item in map(str.casefold, listed))
            raise _one_or_two(next(n for n in lists[cell] if n.casefold() == item), cell, column)


def _join_names(lists: Lists, column: Column) -> tuple[Lists, set[str]]:
    pairs = _pairs_within_names(lists, column)
    joined: set[str] = set()
    result = {}
    for cell, pieces in lists.items() if pairs else ():
        names = pieces[:1]
        for left, right in pairwise(pieces):
            if (left.casefold(), right.casefold()) in pairs:
                names[-1] += f", {right}"
            else:
                names.append(right)
        joined.update(set(names) - set(pieces))
        result[cell] = names
    return result or lists, joined


def _pairs_within_names(lists: Lists, column: Column) -> set[Pair]:
    before: defaultdict[str, set[str]] = defaultdict(set)
    after: defaultdict[str, set[str]] = defaultdict(set)
    seen: Counter[Pair] = Counter()
    twice: set[str] = set()
    for pieces in lists.values():
        keys = list(map(str.casefold, pieces))
        seen.update(pairwise([EDGE, *keys, EDGE]))
        if len(set(keys)) < len(keys):
            twice.update(key for key, times in Counter(keys).items() if times > 1)
    for left, right in seen:
        after[left].add(right)
        before[right].add(left)
    capitals = {p.casefold() for pieces in lists.values() for p in pieces if not p[0].islower()}
    # Where ballots begin with a capital, a piece that never has one carries on a name.
    carries_on = set(before) - capitals - {EDGE} if after[EDGE] - {EDGE} <= capitals else set()

    times_seen = Counter(p.casefold() for pieces in lists.values() for p in pieces)
    common = {piece for piece, times in times_seen.items() if times >= BALLOTS_THAT_SHOW_ONE_NAME}
    starts, ends = common & _never_alone(after, before), common & _never_alone(before, after)

    pairs = set()
    for (left, right), times in seen.items():
        if EDGE in (left, right) or left == right:
            continue
        only_left, only_right = before[right] == {left}, after[left] == {right}
        inseparable = only_left and only_right
        if CODE.fullmatch(left) and CODE.fullmatch(right):
            continue
        if (
            after[left] <= carries_on
            or (inseparable and times >= BALLOTS_THAT_SHOW_ONE_NAME)
            # A piece twice on one ballot is shared by two names: “Smith, Jo, Smith, Al”.
            or (only_left and left in twice and EDGE not in after[left])
            or (only_right and right in twice and EDGE not in before[right])
        ):
            pairs.add((left, right))
        elif (
            inseparable
            or (only_left and right in carries_on and times > 1)
            or left in starts
            or right in ends
        ):
            for cell, pieces in lists.items():
                for one, other in pairwise(pieces):
                    if (one.casefold(), other.casefold()) == (left, right):
                        raise _one_or_two(f"{one}, {other}", cell, column)
    return pairs


def _never_alone(outward: dict[str, set[str]], inward: dict[str, set[str]]) -> set[str]:
    """Pieces whose neighbours on one side are theirs alone, as in “Park, East”, “Park, West”."""
    return {
        piece
        for piece, partners in outward.items()
        if EDGE not in partners and all(inward[partner] == {piece} for partner in partners)
    }


def _one_or_two(name: str, cell: str, column: Column) -> InputError:
    return InputError(
        _(
            "“%(text)s” could be one option or several. Put a semicolon after each choice, "
            "or give each option a column of its own."
        ),
        text=excerpt(name),
        line=column.line_of(cell),
    )
