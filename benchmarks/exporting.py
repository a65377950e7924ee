"""Exporting ballots cast here: a whole process, from the database to a finished file."""

import json
import random
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Inputs, Row, run_python
from benchmarks.own_site import open_site

USUAL = 100_000
PEERS = {
    "ballots.csv": "pandas",
    "ballots.xlsx": "pandas",
    "ballots.json": "pandas",
    "election.pb": "pabutools",
}
UNITS = ("s", "MB")


def run(inputs: Inputs) -> Iterator[Row]:
    usual = {}
    for voters in (USUAL, 10 * USUAL):
        with TemporaryDirectory() as folder:
            _child("fill", folder, str(inputs.city("Łódź 2022")), str(voters))
            for name in (*PEERS, "record.zip"):
                ours = _child("export", folder, name)
                if voters > USUAL:
                    peer, theirs = "ten times 100,000", [10 * figure for figure in usual[name]]
                elif name in PEERS:
                    peer, theirs = PEERS[name], _child("peer", folder, name)
                else:
                    peer, theirs = "our Pabulib file", usual["election.pb"]
                usual.setdefault(name, ours)
                for mine, other, unit in zip(ours, theirs, UNITS, strict=True):
                    yield Row(f"{name}, {voters:,} ballots", mine, peer, other, unit)


def _child(*arguments: str) -> tuple[float, float]:
    return run_python("-m", __name__, *arguments, repeats=1)


def fill(folder: str, source: str, voters: str) -> None:
    """The city's projects, and ballots of eight at random: nearly all differ, the worst case."""
    open_site(folder)
    from itertools import batched

    from django.core.management import call_command

    from elections.actions.counting import count_election
    from elections.commitment import commit
    from elections.engine.formats import read_path
    from elections.models import Ballot, Contest, Election, Option, Phase
    from elections.signals import contest_counted
    from foundation.access.models import Organisation

    call_command("migrate", verbosity=0)
    city, chance = read_path(Path(source)), random.Random(0)
    town = Organisation.objects.create(name="Town", slug="town", timezone="UTC")
    election = Election.objects.create(
        organisation=town, title="Budget", timezone="UTC", phase=Phase.CLOSED
    )
    contest = Contest.objects.create(election=election, budget=city.budget, rule="greedy")
    Option.objects.bulk_create(
        Option(contest=contest, key=o.id, title=o.label, cost=o.cost) for o in city.profile.options
    )
    commit(election)
    ids = list(city.profile.positions)
    for batch in batched(range(int(voters)), 20_000):
        Ballot.objects.bulk_create(
            Ballot(
                tracker=chance.randbytes(32).hex(),
                election=election,
                marks={str(contest.pk): dict.fromkeys(chance.sample(ids, 8), 1)},
            )
            for _voter in batch
        )

    # Exports need the first count alone.
    contest_counted.connect(lambda **_sent: sys.exit(), weak=False)
    count_election(lambda _done, _total: None, election.pk)


def export(folder: str, name: str) -> None:
    open_site(folder)
    from elections.actions.record import make_record
    from elections.counted import gather
    from elections.engine.exports import write_export
    from elections.models import Result

    result = Result.objects.get(official=True)
    if name == "record.zip":
        make_record(result)
        return
    with Path(folder, name).open("wb") as file:
        write_export(name, gather(result), file)


def peer(folder: str, name: str) -> None:
    """From the same table, with no Django."""
    database = sqlite3.connect(next(Path(folder).glob("*.sqlite3")))
    rows = database.execute("SELECT marks FROM elections_ballot")
    ballots = [list(*json.loads(marks).values()) for (marks,) in rows]
    target = Path(folder, f"peer-{name}")
    if name == "election.pb":
        from pabutools import election as pb

        projects = {key: pb.Project(key, 1) for key in set().union(*ballots)}
        instance = pb.Instance(projects.values(), budget_limit=1)
        instance.project_meta = {project: {} for project in instance}
        profile = pb.ApprovalProfile(pb.ApprovalBallot(map(projects.get, b)) for b in ballots)
        pb.write_pabulib(instance, profile, str(target))
        return
    import pandas as pd

    table = pd.DataFrame({"choices": map(", ".join, ballots)})
    {".csv": table.to_csv, ".xlsx": table.to_excel, ".json": table.to_json}[target.suffix](target)


if __name__ == "__main__":
    {"fill": fill, "export": export, "peer": peer}[sys.argv[1]](*sys.argv[2:])
