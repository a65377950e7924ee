"""People and households from published tables."""

from dataclasses import dataclass

from foundation.messages import _
from foundation.tables import read_table
from lab.engine.model import Files, Measure, Model, Outcome, Preset, Progress
from lab.population.engine.example import example
from lab.population.engine.settings import PopulationSettings


@dataclass(frozen=True)
class Settings(PopulationSettings):
    pass


def read(files: Files) -> list[int]:
    table = read_table(files["neighbourhoods.csv"], "neighbourhoods.csv")
    return [int(row.cells[-1]) for row in table.rows]


def run(settings: Settings, sizes: list[int], seed: int, progress: Progress) -> Outcome:
    progress(1, 1)
    return Outcome({"people": settings.people or sum(sizes)})


MODEL = Model(
    name="population",
    title=_("Population"),
    question=_("Who lives in each neighbourhood, and with whom?"),
    settings=Settings,
    tables={"neighbourhoods": _("neighbourhood and count.")},
    example=example,
    read=read,
    seconds=lambda settings, sizes: 1,
    run=run,
    measures={"people": Measure(_("People"), decimals=0)},
    presets={"town": Preset(_("One population"))},
)
