"""`cmas lab list`, `show` and `example`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from foundation.parameters import parameters_of
from foundation.terminal import AsJson, printable, refusing_bad_input
from lab.cli import printing
from lab.cli.saving import filling
from lab.engine.catalogue import NAMES, model_named

Name = Annotated[str, typer.Argument(metavar="NAME", help=", ".join(NAMES))]


def list_models(as_json: AsJson = False) -> None:
    """Name the models, and the question that each answers."""
    if as_json:
        print(json.dumps(NAMES))
    else:
        printing.models([model_named(name) for name in NAMES])


def show(name: Name, as_json: AsJson = False) -> None:
    """Describe a model's parameters, tables, measures and presets."""
    with refusing_bad_input():
        model = model_named(name.lower())
    if not as_json:
        printing.model(model)
        return
    parameters = parameters_of(model.settings)
    described = {
        "model": model.name,
        "question": model.question,
        "parameters": {key: asdict(parameter) for key, parameter in parameters.items()},
        "tables": model.tables,
        "measures": {key: asdict(measure) for key, measure in model.measures.items()},
        "presets": {key: asdict(preset) for key, preset in model.presets.items()},
    }
    print(json.dumps(described))


def example(
    name: Name,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    as_json: AsJson = False,
) -> None:
    """Write a model's made-up tables, as a pattern for your own."""
    with refusing_bad_input():
        files = model_named(name.lower()).example()
        with filling(folder) as draft:
            for file, content in files.items():
                (draft / file).write_bytes(content)
    paths = [str(folder / file) for file in files]
    if as_json:
        print(json.dumps({"files": paths}))
    else:
        print("\n".join(printable(f"Wrote {path}") for path in paths))
