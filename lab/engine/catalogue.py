"""The models, imported only when asked for."""

from importlib import import_module
from typing import Any

from foundation.messages import InputError, _
from lab.engine.model import Model

NAMES = ("population", "schools", "delegation", "teams", "evacuation")


def model_named(name: str) -> Model[Any, Any]:
    if name not in NAMES:
        raise InputError(
            _("There is no model “%(name)s”. Choose from %(names)s."),
            name=name[:40],
            names=", ".join(NAMES),
        )
    model: Model[Any, Any] = import_module(f"lab.{name}.engine.model").MODEL
    return model
