"""The JSON documents of a record: one spelling for each, and the first place where two differ."""

import json
from itertools import zip_longest
from typing import Any

from foundation.messages import InputError, _
from foundation.tables.text import excerpt

type Document = Any

FORMAT_VERSION = 1


class Difference(InputError):
    """Two things that must agree do not."""


def spelt(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def first_difference(one: Document, other: Document, at: str = "") -> dict[str, str] | None:
    """`place`, as a path such as `options[2].cost`, and what `one` and `other` have there."""
    if isinstance(one, dict) and isinstance(other, dict):
        keys = sorted(one.keys() | other.keys())
        parts = [(one.get(key), other.get(key), f"{at}.{key}") for key in keys]
    elif isinstance(one, list) and isinstance(other, list):
        parts = [(a, b, f"{at}[{n}]") for n, (a, b) in enumerate(zip_longest(one, other))]
    elif one == other and type(one) is type(other):
        return None
    else:
        first, second = (excerpt(json.dumps(value, ensure_ascii=False)) for value in (one, other))
        return {"place": excerpt(at.lstrip(".")), "one": first, "other": second}
    return next(filter(None, (first_difference(*part) for part in parts)), None)


def require_recounted(stated: Document, recounted: Document) -> None:
    if found := first_difference(stated, recounted):
        raise Difference(
            _("The result gives %(one)s for “%(place)s”, but counting again gives %(other)s."),
            line=None,
            **found,
        )
