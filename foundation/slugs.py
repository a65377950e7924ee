from collections.abc import Container
from itertools import count

from django.utils.text import slugify

# Letters that Unicode does not split into a plain letter and an accent, so slugify drops them.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ß": "ss", "æ": "ae", "ı": "i"})


def plain_slug(words: str) -> str:
    return slugify(words.lower().translate(_PLAIN_LETTERS))


def free_slug(title: str, taken: Container[str], fallback: str) -> str:
    """The fallback is for a title with no Latin letters."""
    stem = plain_slug(title)[:44].strip("-_") or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
