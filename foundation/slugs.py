from collections.abc import Container
from itertools import count

from django.utils.text import slugify


def free_slug(title: str, taken: Container[str], fallback: str) -> str:
    """The fallback is for a title with no Latin letters."""
    stem = slugify(title)[:44].strip("-_") or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
