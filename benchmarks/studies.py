"""Exporting and analysing a study of 100 answers a person: whole processes, from the database."""

import json
import random
import sqlite3
import sys
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Inputs, Row, run_python
from benchmarks.own_site import open_site, start_site

USUAL = 10_000
PAGES = {f"page{p}": [f"q{p}_{q}" for q in range(10)] for p in range(10)}


def run(inputs: Inputs) -> Iterator[Row]:
    theirs: dict[str, tuple[str, list[float]]] = {}
    for people in (USUAL, 10 * USUAL):
        with TemporaryDirectory() as folder:
            run_python("-m", __name__, "fill", folder, str(people), repeats=1)
            for task in ("export", "analyse"):
                ours = run_python("-m", __name__, task, folder, repeats=1)
                if people == USUAL:
                    plain = run_python("-m", __name__, f"plain_{task}", folder, repeats=1)
                    theirs[task] = "pandas", list(plain)
                peer, figures = theirs[task]
                for mine, other, unit in zip(ours, figures, ("s", "MB"), strict=True):
                    yield Row(f"{task}, {people:,} participants", mine, peer, other, unit)
                theirs[task] = "ten times 10,000", [10 * figure for figure in ours]


def fill(folder: str, people: str) -> None:
    start_site(folder)
    from django.utils import timezone

    from foundation.access.models import Organisation
    from studies.definition.design import Design
    from studies.models import PageRecord, Participant, Study, Version

    design = Design.model_validate(
        {
            "title": "Many questions",
            "arms": [{"name": "a"}, {"name": "b"}],
            "steps": [
                {
                    "kind": "questionnaire",
                    "name": page,
                    "questions": [{"kind": "likert", "name": n, "text": n} for n in names],
                }
                for page, names in PAGES.items()
            ],
            "scales": [{"name": f"{page}_mean", "items": names} for page, names in PAGES.items()],
        }
    )
    study = Study.objects.create(
        organisation=Organisation.objects.get(), title=design.title, draft={}
    )
    version = Version.objects.create(study=study, number=1, definition=design.model_dump_json())
    chance, now = random.Random(0), timezone.now()
    usual = {"mode": "real", "status": "completed", "started_at": now, "ended_at": now}
    for batch in batched(range(int(people)), 1000):
        made = Participant.objects.bulk_create(
            Participant(study=study, version=version, arm="ab"[n % 2], **usual) for n in batch
        )
        PageRecord.objects.bulk_create(
            PageRecord(
                participant=person,
                page=page,
                shown_at=now,
                done_at=now,
                values={name: chance.randint(1, 5) for name in names},
            )
            for person in made
            for page, names in PAGES.items()
        )


def export(folder: str) -> None:
    """The site's own job: every file, and the ZIP of them."""
    open_site(folder)
    from studies.actions.exports import make_export
    from studies.models import Study

    make_export(lambda _done, _total: None, Study.objects.get().key, "real")


def analyse(folder: str) -> None:
    open_site(folder)
    from studies import analysing, datasets
    from studies.models import Study

    analysing.analyse(datasets.load(Study.objects.get(), "real"))


def _answers(folder: str) -> dict[int, dict[str, int]]:
    database = sqlite3.connect(next(Path(folder).glob("*.sqlite3")))
    people: dict[int, dict[str, int]] = {}
    for who, values in database.execute('SELECT participant_id, "values" FROM studies_pagerecord'):
        people.setdefault(who, {}).update(json.loads(values))
    return people


def plain_export(folder: str) -> None:
    """The bare answers, wide and long, with no Django, scores, flags, page times or codebook."""
    import pandas as pd

    wide = pd.DataFrame(list(_answers(folder).values()))
    wide.to_excel(Path(folder, "wide.xlsx"))
    for name, table in (("wide", wide), ("long", wide.melt(ignore_index=False))):
        table.to_csv(Path(folder, f"{name}.csv"))
        table.to_parquet(Path(folder, f"{name}.parquet"))


def plain_analyse(folder: str) -> None:
    """Descriptives by arm alone."""
    import pandas as pd

    wide = pd.DataFrame(list(_answers(folder).values()))
    wide.groupby(wide.index % 2).describe()


if __name__ == "__main__":
    tasks = (fill, export, analyse, plain_export, plain_analyse)
    {task.__name__: task for task in tasks}[sys.argv[1]](*sys.argv[2:])
