"""`cmas driving train`. Heavy imports wait until it runs."""

import json
import time
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from foundation.messages import InputError
from foundation.terminal import AsJson, printable, progress_bar, refusing_bad_input


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the policies.")] = Path(
        "policies.json"
    ),
    rounds: Annotated[int, typer.Option(min=1, max=100_000, help="Rounds of practice.")] = 2400,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same policies.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Learn all 125 policies from the shaped reward. The site comes with a trained set."""
    from driving.engine.learning import training
    from driving.engine.levels import ALL_LEVELS

    with refusing_bad_input(out):
        _write(out, "", mode="a")  # fail now, not after the training
    began = time.monotonic()
    done = count(1)
    with progress_bar("Learning") as progress:
        policies = training.train(seed, rounds, lambda: progress(next(done), rounds))
    with refusing_bad_input(out):
        _write(out, policies.to_json(), mode="w")
    report = {
        "policies": len(ALL_LEVELS),
        "file": str(out),
        "fingerprint": policies.fingerprint,
        "seconds": round(time.monotonic() - began, 1),
    }
    words = "Learned {policies} policies in {seconds} s: {file}, fingerprint {fingerprint}."
    print(json.dumps(report) if as_json else printable(words.format(**report)))


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode) as file:
            file.write(text)
    except OSError as error:
        raise InputError("It cannot be written: %(why)s.", why=error.strerror) from error
