"""Studies to start from. Each is one YAML file in this folder."""

from functools import cache
from pathlib import Path

from foundation.messages import InputError, _
from studies.definition.design import Design
from studies.files import read_design

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


@cache
def load(name: str) -> Design:
    if name not in names():
        raise InputError(
            _("There is no ready-made study “%(name)s”. There are: %(names)s."),
            name=name,
            names=", ".join(names()),
        )
    return read_design((_FOLDER / f"{name}.yaml").read_bytes())
