"""What the people vote on: a table of options, matched with the population's own labels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction

from foundation.messages import InputError, _
from foundation.tables import plain_words, read_table
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt
from lab.engine.model import Files
from lab.engine.tables import find, naming
from lab.population.engine.electorate.settings import MOST_OPTIONS

AUDIENCE_HEADINGS = ("appeals to", "appeal", "audience", "target group", "for whom", "meant for")
EVERYWHERE = {"", "all", "city", "citywide", "city wide", "whole city", "everywhere"}
EVERYONE = {"", "all", "everyone", "everybody"}

type Group = tuple[str, int]
"""An attribute, and the position of one of its labels."""


@dataclass(frozen=True)
class Offer:
    """An option as it was written."""

    line: int
    title: str
    cost: Fraction | None
    place: str
    audience: str


@dataclass(frozen=True)
class Offers:
    filename: str
    rows: tuple[Offer, ...]


@dataclass(frozen=True)
class Project:
    """An option in the population's terms."""

    title: str
    cost: Fraction
    place: int | None
    """The position of its neighbourhood. None is the whole city."""
    audience: tuple[Group, ...] = ()


def read_offers(files: Files) -> Offers | None:
    file = find(files, "options")
    if file is None:
        return None
    with naming(file):
        return Offers(file, _read_rows(files[file], file))


def _read_rows(data: bytes, filename: str) -> tuple[Offer, ...]:
    from elections.engine.formats import options as option_table

    table = read_table(data, filename, known=option_table.KNOWN, pad_short_rows=True)
    keys = [option_table.CURRENCY_AFTER.sub("", heading_key(cell)) for cell in table.header.cells]
    has_costs = any(key in option_table.HEADINGS["cost"] for key in keys)
    rows = option_table.read_options(data, filename, needs_cost=has_costs)
    if not 2 <= len(rows) <= MOST_OPTIONS:
        raise InputError(
            _("A simulated vote takes 2 to %(most)s options, and this table has %(found)s."),
            most=MOST_OPTIONS,
            found=len(rows),
        )
    columns = [column for column, key in enumerate(keys) if key in AUDIENCE_HEADINGS]
    audiences = {line: ";".join(cells[c] for c in columns) for line, cells in table.rows}
    return tuple(Offer(r.line, r.title, r.cost, r.district, audiences[r.line]) for r in rows)


def projects_of(
    offers: Offers,
    places: Mapping[str, str],
    levels: Mapping[str, Sequence[str]],
    *,
    needs_cost: bool,
    anywhere: bool,
) -> list[Project]:
    """`places` has each neighbourhood's name by its code, and `levels` each attribute's labels."""
    homes = _positions((text, n) for n, both in enumerate(places.items()) for text in both)
    groups = _positions(
        (text, (attribute, n))
        for attribute, labels in levels.items()
        for n, label in enumerate(labels)
        for text in (label, f"{attribute}:{label}")
    )
    projects = []
    for offer in offers.rows:
        with naming(offers.filename):
            if needs_cost and offer.cost is None:
                raise InputError(_("A vote on a budget needs a column headed “cost”."))
            place = _home(offer, homes, places, anywhere)
            audience = _audience(offer, groups, levels)
        cost = offer.cost if needs_cost and offer.cost is not None else Fraction(1)
        projects.append(Project(offer.title, cost, place, audience))
    return projects


def _key(label: str) -> str:
    """Without case or punctuation, but “65+” is not “65”, nor “<20” “20”."""
    return plain_words(label) + "".join(re.findall(r"[+<>]", label))


def _positions[T](named: Iterable[tuple[str, T]]) -> dict[str, set[T]]:
    found: dict[str, set[T]] = {}
    for text, position in named:
        found.setdefault(_key(text), set()).add(position)
    return found


def _home(
    offer: Offer, homes: Mapping[str, set[int]], places: Mapping[str, str], anywhere: bool
) -> int | None:
    found = homes.get(_key(offer.place), set()) if offer.place else set()
    if len(found) > 1:
        raise InputError(
            _("Several neighbourhoods are called “%(name)s”. Give its code instead."),
            name=excerpt(offer.place),
            line=offer.line,
        )
    if not found and not anywhere and _key(offer.place) not in EVERYWHERE:
        raise InputError(
            _(
                "The population has no neighbourhood “%(name)s”, where “%(title)s” is. "
                "The closest is “%(closest)s”. Mend the name, or treat such options as for the "
                "whole city (vote_anywhere)."
            ),
            title=excerpt(offer.title),
            name=excerpt(offer.place),
            closest=_closest(offer.place, [*places.values(), *places]),
            line=offer.line,
        )
    return min(found, default=None)


def _audience(
    offer: Offer, groups: Mapping[str, set[Group]], levels: Mapping[str, Sequence[str]]
) -> tuple[Group, ...]:
    # A label may itself hold a comma.
    labels = [
        label.strip()
        for part in re.split(r"[;|\n]", offer.audience)
        for label in ([part] if _key(part) in groups else part.split(","))
    ]
    audience: set[Group] = set()
    for label in labels:
        found = groups.get(_key(label), set()) if label else set()
        if len(found) > 1:
            raise InputError(
                _("“%(label)s” could mean several groups. Write one of: %(ways)s."),
                label=excerpt(label),
                ways=", ".join(f"“{name}: {levels[name][n]}”" for name, n in sorted(found)),
                line=offer.line,
            )
        if not found and _key(label) not in EVERYONE:
            raise InputError(
                _("Nobody in the population is “%(label)s”. The closest label is “%(closest)s”."),
                label=excerpt(label),
                closest=_closest(label, [text for texts in levels.values() for text in texts]),
                line=offer.line,
            )
        audience |= found
    return tuple(sorted(audience))


def _closest(text: str, known: Sequence[str]) -> str:
    return excerpt("".join(get_close_matches(text[:100], known, n=1, cutoff=0)))
