"""Reading a file, and the whole `cmas count` command, up to a million ballots."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Inputs, Row, run_python, timed

PABUTOOLS_READS = "import sys; from pabutools.election import *; parse_pabulib(sys.argv[1])"
CITIES = ("Łódź 2022", "Warsaw 2026")


def run(inputs: Inputs) -> Iterator[Row]:
    # Whole commands first: a child's peak memory starts from that of this process.
    for city in CITIES:
        yield from _whole_command(city, inputs.city(city))
    with TemporaryDirectory() as folder:
        million = Path(folder, "million.pb")
        _resample(inputs.city("Łódź 2022"), million, 10**6)
        yield from _whole_command("Łódź resampled to a million", million)

    from pabutools.election import parse_pabulib

    from elections.engine.formats import read_path

    for city in CITIES:
        ours = timed(partial(read_path, inputs.city(city)))[0]
        theirs = timed(partial(parse_pabulib, str(inputs.city(city))), repeats=1)[0]
        yield Row(f"Read {city}", ours, "pabutools", theirs)


def _whole_command(name: str, path: Path) -> Iterator[Row]:
    ours = run_python("-m", "cmas_site", "count", path, "--rule", "mes", "--stop-early", "--json")
    theirs = run_python("-c", PABUTOOLS_READS, path, repeats=1)
    for mine, peer, unit in zip(ours, theirs, ("s", "MB"), strict=True):
        yield Row(f"Whole command: {name}", mine, "pabutools, reading only", peer, unit)


def _resample(source: Path, target: Path, voters: int) -> None:
    lines = source.read_text(encoding="utf-8").splitlines()
    first_ballot = lines.index("VOTES") + 2
    ballots = [line.partition(";")[2] for line in lines[first_ballot:]]
    chance = random.Random(0)
    with target.open("w", encoding="utf-8") as file:
        for line in lines[:first_ballot]:
            print(f"num_votes;{voters}" if line.startswith("num_votes;") else line, file=file)
        file.writelines(f"{voter};{chance.choice(ballots)}\n" for voter in range(voters))
