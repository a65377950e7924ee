"""The languages that pages come in, and which of them the reader has."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import get_language

ENGLISH = "en"


@dataclass(frozen=True)
class Language:
    name: str
    """As its speakers write it."""
    reviewed: bool = False
    """Until a speaker has been through the catalogue, every page says that a machine wrote it."""


OFFERED = {
    ENGLISH: Language("English", reviewed=True),
    "de": Language("Deutsch"),
    "es": Language("Español"),
    "fr": Language("Français"),
    "nl": Language("Nederlands"),
    "pl": Language("Polski"),
}


def without_region(code: str) -> str:
    return code.partition("-")[0].lower()


def active_language() -> str:
    """Any that Django knows, with its region. Dates and numbers follow it."""
    return get_language() or settings.LANGUAGE_CODE


def readers_language() -> str:
    """The one of `OFFERED` that the reader gets."""
    code = without_region(active_language())
    return code if code in OFFERED else ENGLISH
