"""Limits, numbers and messages that every election format shares."""

import re
from fractions import Fraction

from foundation.messages import InputError, Message, _
from foundation.tables.delimited import MAX_ROWS
from foundation.tables.money import MAX_DIGITS
from foundation.tables.text import excerpt

MAX_OPTIONS = 10_000
MAX_MARKS = 20_000_000
"""Choices on all the differing ballots together."""

NUMBER = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?|[0-9]+/0*[1-9][0-9]*)")
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def read_number(text: str, what: str, line: int | None) -> Fraction:
    """An exact number, zero or more, from a format whose decimal mark is the point."""
    text = text.strip()
    spelt = text if THOUSANDS_OR_DECIMALS.fullmatch(text) else text.replace(",", ".")
    if len(text) > MAX_DIGITS or not NUMBER.fullmatch(spelt):
        raise InputError(
            _("%(what)s must be a number of a usual size, like 1200 or 12.5, but is “%(text)s”."),
            what=what,
            text=excerpt(text),
            line=line,
        )
    number = Fraction(spelt)
    if number < 0:
        raise InputError(
            _("%(what)s cannot be negative, but is %(text)s."), what=what, text=text, line=line
        )
    return number


def read_whole(text: str, what: str, line: int | None, most: int = 10**12) -> int:
    number = read_number(text, what, line)
    if number.denominator != 1 or number > most:
        raise InputError(
            _("%(what)s must be a whole number up to %(most)s, but is “%(text)s”."),
            what=what,
            most=most,
            text=excerpt(text),
            line=line,
        )
    return int(number)


def check_limits(
    *, options: int = 0, rows: int = 0, marks: int = 0, line: int | None = None
) -> None:
    for found, most, template in (
        (options, MAX_OPTIONS, _("The file has more than %(most)s options.")),
        (rows, MAX_ROWS, _("The file has more than %(most)s rows.")),
        (marks, MAX_MARKS, _("The ballots hold more than %(most)s choices in all.")),
    ):
        if found > most:
            raise InputError(template, most=most, line=line)


def check_lines(text: str) -> None:
    check_limits(rows=max(text.count("\n"), text.count("\r")))


def check_stated(key: str, stated: int, found: int, line: int) -> None:
    if stated != found:
        raise InputError(
            _("%(key)s is %(stated)s, but the file holds %(found)s. It may have been cut short."),
            key=key,
            stated=stated,
            found=found,
            line=line,
        )


def unknown_option(name: object, line: int) -> InputError:
    return InputError(
        _("A ballot names “%(id)s”, which is not an option."), id=excerpt(name), line=line
    )


def duplicate_voter(voter: str, first: int, line: int) -> InputError:
    return InputError(
        _("The voter “%(id)s” already has a ballot on line %(first)s."),
        id=excerpt(voter),
        first=first,
        line=line,
    )


def repeated(name: str, first: int, line: int) -> InputError:
    return InputError(
        _("“%(name)s” is listed twice: it is also on line %(first)s."),
        name=excerpt(name),
        first=first,
        line=line,
    )


def ranks_note(top: int) -> Message:
    template = _("Ranks were turned into points: %(top)s for a first choice, and so on down.")
    return Message(template, {"top": top})


def no_ballots() -> InputError:
    return InputError(_("The file holds no ballots."))
