"""HTML that brings a room's page up to date. A socket and a poll are sent the same."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from deliberation.live import statements
from deliberation.live.scene import Scene, panel_marks
from deliberation.models import Message, Room

FURTHEST_BEHIND = 500
"""A page that has missed more changes than this is loaded again."""
LEAVE = '<div id="room-news" hx-swap-oob="true" hidden data-leave></div>'
"""Sends the browser to the room's address, which leads to wherever its owner belongs."""


@dataclass(frozen=True)
class Part:
    html: SafeString
    digest: str


@dataclass(frozen=True)
class Drawing:
    """A scene as people of one standing see it."""

    parts: dict[str, Part]
    panels: str

    @cached_property
    def digests(self) -> list[str]:
        digests = [*(part.digest for part in self.parts.values()), _digest(self.panels)]
        return [*digests, settings.RESTORE_ID] if settings.RESTORE_ID else digests


@dataclass
class Reader:
    """What one page has so far."""

    revision: int
    digests: Collection[str] = field(default_factory=list)

    @classmethod
    def parse(cls, revision: object, digests: object) -> "Reader | None":
        if isinstance(revision, str) and revision.isdecimal() and len(revision) < 10:
            return cls(int(revision), str(digests).split()[:20])
        return None

    def catch_up(self, changes: list[tuple[int, str]], drawing: Drawing) -> str:
        """What the page lacks, which it is then taken to have. Empty if it lacks nothing."""
        if self.digests and settings.RESTORE_ID and settings.RESTORE_ID not in self.digests:
            return LEAVE  # A restore has undone messages that it has, and reuses their numbers.
        missed = [html for revision, html in changes if revision > self.revision]
        if not missed and self.digests == drawing.digests:
            return ""
        parts = [
            f'<div id="room-{name}" hx-swap-oob="innerHTML">{part.html}</div>'
            for name, part in drawing.parts.items()
            if part.digest not in self.digests
        ]
        self.revision = changes[-1][0] if missed else self.revision
        self.digests = drawing.digests
        return "".join(parts) + bookmark(self.revision, drawing, mark_safe("".join(missed)))


def bookmark(revision: int, drawing: Drawing, messages: str = "") -> str:
    return format_html(
        '<div id="room-news" hx-swap-oob="true" hidden data-revision="{}" data-digests="{}" '
        'data-panels="{}">{}</div>',
        revision,
        " ".join(drawing.digests),
        drawing.panels,
        messages,
    )


def receipt(form_key: str, refusal: str = "") -> str:
    return format_html(
        '<div id="room-receipt" hx-swap-oob="true" hidden data-key="{}">{}</div>', form_key, refusal
    )


def draw(scene: Scene, standings: Iterable[str]) -> dict[str, Drawing]:
    context = {"scene": scene, "stage": scene.room.stage}
    shared = {name: _part(name, context) for name in ("clock", "agenda", "people")}
    panels = panel_marks(scene.room)
    drawings = {}
    for standing in set(standings):
        own = {
            name: _part(name, context | {"standing": standing}) for name in ("floor", "controls")
        }
        drawings[standing] = Drawing(shared | own, panels)
    return drawings


def changes_since(room: Room, revision: int) -> list[tuple[int, str]] | None:
    """Each message said or changed since then, with its revision; None if there are too many."""
    messages = statements.revised_after(room.pk, revision, FURTHEST_BEHIND + 1)
    if len(messages) > FURTHEST_BEHIND:
        return None
    return [(message.revision, draw_message(room, message)) for message in messages]


def draw_message(room: Room, message: Message) -> SafeString:
    context = {
        "message": message,
        "key": room.stage.deliberation.key,
        "is_from_today": timezone.localdate(message.at) == timezone.localdate(),
    }
    return render_to_string("deliberation/rooms/message.html", context)


def _part(name: str, context: dict[str, object]) -> Part:
    html = render_to_string(f"deliberation/rooms/parts.html#{name}", context)
    return Part(html, _digest(name + html))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
