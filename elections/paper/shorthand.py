"""A paper typed as one line: `3 7 12=5`."""

import re
import unicodedata
from collections import defaultdict

from elections.models import Kind
from elections.paper.entries import Written
from elections.paper.layout import Line, Sheet
from foundation.messages import InputError, _
from foundation.tables.text import excerpt

BLANK = "0"
_WORD = re.compile(r"(\d{1,6})(?:=(\d{1,9}))?")


def read_typed(sheet: Sheet, typed: str) -> Written:
    """A slip of the fingers raises `InputError`. Whether the voter kept the limits is not asked."""
    words = _words(typed)
    if words == [BLANK]:
        return {}
    if not words:
        raise InputError(_("Type the numbers that are marked, or 0 for a blank paper."))
    written: dict[int, int] = {}
    says_rank: dict[int, list[bool]] = defaultdict(list)
    for word in words:
        line, value = _read_word(sheet, word)
        if line.number in written:
            raise InputError(_("You typed number %(number)s twice."), number=line.number)
        if line.contest.kind == Kind.RANKED:
            so_far = says_rank[line.contest.pk]
            so_far.append(value is not None)
            if len(set(so_far)) > 1:
                raise InputError(
                    _("Type the ranked options in order, or give each its rank, but not both.")
                )
            value = len(so_far) if value is None else value
        written[line.number] = 1 if value is None else value
    return {number: value for number, value in written.items() if value}


def _words(typed: str) -> list[str]:
    text = re.sub(
        r" ?[=:*x] ?", "=", " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    )
    # A phone's number pad has a point but no space. Beside points it could be a fraction.
    return re.findall(r"[^ ,;+]+" if "=" in text else r"[^ ,;+.]+", text)


def _read_word(sheet: Sheet, word: str) -> tuple[Line, int | None]:
    match = _WORD.fullmatch(word)
    if match is None:
        raise InputError(_("“%(word)s” is not an option’s number."), word=excerpt(word))
    number, value = int(match[1]), None if match[2] is None else int(match[2])
    line = sheet.lines.get(number)
    if line is None:
        raise InputError(
            _("There is no number %(number)s on this paper. Is it in the right pile?"),
            number=number,
        )
    if line.contest.kind == Kind.POINTS and value is None:
        raise InputError(
            _("Number %(number)s needs its points. For 3 points, type %(number)s=3."), number=number
        )
    if not line.contest.takes_numbers and value is not None:
        raise InputError(_("Number %(number)s takes a cross. Type it on its own."), number=number)
    return line, value
