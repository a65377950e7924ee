"""The engine's messages, stored untranslated so that each reader gets their own language."""

from typing import Any

from django.utils.translation import gettext

from foundation.messages import Message


def to_json(message: Message) -> dict[str, Any]:
    values = {k: v if isinstance(v, int | float) else str(v) for k, v in message.values.items()}
    return {"template": message.template, "values": values}


def render(stored: dict[str, Any]) -> str:
    return Message(**stored).render(gettext)
