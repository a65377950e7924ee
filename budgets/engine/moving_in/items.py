"""What an export says, whichever platform wrote it."""

from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from foundation.messages import Message


@dataclass(frozen=True)
class Item:
    line: int = field(compare=False)
    origin: str
    """Its platform, kind and id, such as `decidim-proposal:12`."""
    title: str
    text: str = ""
    category: str = ""
    district: str = ""
    address: str = ""
    spot: tuple[float, float] | None = None
    cost: Fraction | None = None
    supports: int = 0
    standing: str = "sent"
    reason: str = ""
    created_at: datetime | None = None
    """Without a zone where the file names none."""
    progress: str = ""
    status: str = ""
    """The other platform's own words for the progress."""
    reported_at: datetime | None = None
    proposal: str = ""
    """The origin of the proposal that a project came from."""
    left_out: str = ""
    """Why it is not imported, as an untranslated sentence."""


@dataclass(frozen=True)
class Export:
    kind: str
    items: list[Item]
    read: list[str]
    unread: list[str]
    languages: list[str]
    language: str
    notes: list[Message]
