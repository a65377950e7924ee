"""One list of levels for each attribute, or a refusal that names the label that does not match."""

from collections import Counter
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import permutations

from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt, quoted
from lab.population.engine.census import AREA
from lab.population.engine.files import Listed
from lab.population.engine.labels import label_key, span_of

MOST_LEVELS, MOST_AREAS = 300, 20_000
MOST_QUOTED = 8
ALIKE = 0.85
"""Labels as alike as this, by difflib's ratio, are taken for a slip of the keyboard."""

type Labels = dict[str, str]
"""Each label as first spelt, by its key."""


def labels_in(listed: Listed, name: str) -> Labels:
    distinct = dict.fromkeys(listed.labels[name])
    most = MOST_AREAS if name == AREA else MOST_LEVELS
    if len(distinct) > most:
        template = _("“%(column)s” has more than %(most)s different labels.")
        raise listed.refusal(None, template, column=excerpt(name), most=most)
    labels: Labels = {}
    for label in distinct:
        labels.setdefault(label_key(label), label)
    return labels


def match_areas(first: Listed, tables: Sequence[Listed], notes: list[Message]) -> Labels:
    known = labels_in(first, AREA)
    names = dict(zip(first.labels[AREA], first.names or (), strict=False))
    for listed in tables:
        own = labels_in(listed, AREA)
        if own.keys() - known.keys():
            raise _mismatch(AREA, listed, own, first, known)
        if lacking := [names.get(label) or label for key, label in known.items() if key not in own]:
            template = _(
                "“%(file)s” has no rows for %(labels)s. The shares of the other neighbourhoods, "
                "or of the region, stand in there."
            )
            notes.append(Message(template, _lacking(listed, lacking)))
    return known


def match(name: str, tables: Sequence[Listed], notes: list[Message]) -> Labels:
    """A table may leave labels out, as one of adults does, but may not have others instead."""
    found = [(listed, labels_in(listed, name)) for listed in tables]
    support = Counter(key for _listed, own in found for key in own)
    # The table with the least usual labels is the likeliest to be wrong, so it is blamed first.
    found.sort(key=lambda pair: _usualness(pair[0], pair[1], support))
    for (listed, own), (other, known) in permutations(found, 2):
        strays = own.keys() - known.keys()
        if strays and (known.keys() - own.keys() or _has_slip(strays, known, support)):
            raise _mismatch(name, listed, own, other, known)
    levels = max(reversed(found), key=lambda pair: len(pair[1]))[1]
    for listed, own in found:
        if lacking := [label for key, label in levels.items() if key not in own]:
            template = _("“%(file)s” has no rows for %(labels)s, which other tables have.")
            notes.append(Message(template, _lacking(listed, lacking)))
    if all(map(span_of, levels.values())):
        return dict(sorted(levels.items(), key=lambda pair: span_of(pair[1]) or (0, 0)))
    return levels


def _usualness(listed: Listed, own: Labels, support: Counter[str]) -> tuple[int, bool]:
    return min(support[key] for key in own), AREA in listed.labels


def _has_slip(strays: Collection[str], known: Labels, support: Counter[str]) -> bool:
    words = (key for key in strays if support[key] == 1 and not any(map(str.isdigit, key)))
    return any(get_close_matches(key, known, 1, ALIKE) for key in words)


def _lacking(listed: Listed, labels: Sequence[str]) -> dict[str, str]:
    return {"file": excerpt(listed.file), "labels": quoted(labels, MOST_QUOTED)}


def _mismatch(name: str, listed: Listed, own: Labels, other: Listed, known: Labels) -> InputError:
    strays = [key for key in own if key not in known]
    unused = [key for key in known if key not in own]
    near = get_close_matches(strays[0], unused[:2000], 1) or (
        unused if len(unused) == len(strays) == 1 else get_close_matches(strays[0], [*known][:2000])
    )
    template = _("In “%(column)s”, “%(other)s” does not have %(labels)s. It has %(known)s.")
    if len(strays) > 1 and name != AREA and all(map(span_of, own.values())):
        template = _(
            "In “%(column)s”, “%(other)s” does not have %(labels)s. It has %(known)s. "
            "If the ranges are meant to differ, give the two columns different headings."
        )
    elif near:
        template = _(
            "In “%(column)s”, “%(other)s” does not have %(labels)s. Is “%(label)s” the same as "
            "“%(near)s”? Spell it one way in every table."
        )
    return listed.refusal(
        listed.labels[name].index(own[strays[0]]),
        template,
        column=excerpt(name),
        other=excerpt(other.file),
        labels=quoted((own[key] for key in strays), MOST_QUOTED),
        known=quoted(known.values(), MOST_QUOTED),
        label=excerpt(own[strays[0]]),
        near=excerpt(known[near[0]]) if near else "",
    )
