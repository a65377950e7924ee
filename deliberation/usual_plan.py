"""The stages that a new deliberation starts with: three rounds, as mixing again helps most."""

from typing import Any

from django.utils.translation import gettext as _

from deliberation.models import Stage


def usual_stages() -> list[dict[str, Any]]:
    return [
        {"kind": Stage.Kind.OPENING_POLL, "minutes": 5},
        _round(
            _("What matters to us?"),
            _("Say hello. Take turns to say which options matter most to you, and why."),
        ),
        _round(
            _("For and against"),
            _("Tell your new group the best point you have heard. Who gains, and who loses out?"),
        ),
        _round(
            _("What do we recommend?"),
            _("Write down what your group would recommend. If you disagree, say why."),
        ),
        {
            "kind": Stage.Kind.PLENARY,
            "minutes": 10,
            "agenda": _("Hear what the other groups found."),
        },
        {"kind": Stage.Kind.CLOSING_POLL, "minutes": 5},
    ]


def _round(title: str, agenda: str) -> dict[str, Any]:
    return {"kind": Stage.Kind.ROUND, "minutes": 20, "title": title, "agenda": agenda}
