"""People and households from published tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from foundation.messages import _
from lab.engine.model import Files, Measure, Model, Outcome, Preset, Progress
from lab.engine.tables import find, is_table
from lab.population.engine import electorate
from lab.population.engine.electorate.options import Offers, read_offers
from lab.population.engine.example import example
from lab.population.engine.settings import PopulationSettings

if TYPE_CHECKING:
    from lab.population.engine.census import Census


@dataclass(frozen=True)
class Settings(electorate.VoteSettings, PopulationSettings):
    pass


@dataclass(frozen=True)
class Data:
    census: "Census"
    offers: Offers | None


def read(files: Files) -> Data:
    from lab.population.engine.reading import read_census

    options = find(files, "options")
    counts = {file: files[file] for file in files if is_table(file) and file != options}
    return Data(read_census(counts), read_offers(files))


def seconds(settings: Settings, data: Data) -> float:
    from lab.population.engine import synthesis

    census = data.census
    making, people = synthesis.seconds(census, settings), synthesis.size_of(census, settings)
    levels = synthesis.levels_of_people(census)
    return making + electorate.seconds(settings, data.offers, people, census.places, levels)


def run(settings: Settings, data: Data, seed: int, progress: Progress) -> Outcome:
    from lab.population.engine.outcome import outcome_of
    from lab.population.engine.synthesis import synthesise

    # The population is the first half of a run with a vote.
    parts = 1 if settings.vote == "none" else 2

    def making(done: int, steps: int) -> None:
        progress(done, parts * steps)

    def voting(done: int, steps: int) -> None:
        progress(steps + done, 2 * steps)

    population = synthesise(data.census, settings, seed, making)
    outcome = outcome_of(data.census, population, lambda: making(99, 100))
    return electorate.with_vote(outcome, settings, data.offers, population.people, seed, voting)


MEASURES = {
    "margin_error": Measure(
        _("Error against the neighbourhoods' tables"),
        _("0 is a perfect fit. This is the worst table that counts everybody."),
        decimals=5,
    ),
    "joint_error": Measure(
        _("Error in what goes together"),
        _("Against the region's table that links most attributes, adjusted to these people."),
        decimals=4,
    ),
    "people": Measure(_("People"), decimals=0),
    "households": Measure(_("Households"), decimals=0),
    "age_error": Measure(_("Error in ages by neighbourhood"), decimals=5),
    "region_error": Measure(
        _("Error against the region's tables"), _("The worst of them, adjusted too."), decimals=4
    ),
    "household_error": Measure(
        _("Error in households"),
        _("The worst table of households. These only guide the model, so expect more error."),
        decimals=3,
    ),
    "household_size": Measure(_("People in a household"), _("On average.")),
    "totals_reconciled": Measure(
        _("Totals that disagreed"),
        _("Each was scaled to the size of its neighbourhood."),
        decimals=0,
    ),
}

TABLES = {
    "neighbourhoods": _(
        "neighbourhood and count, and a name if you like. Files can have any name: the columns "
        "tell us what each is."
    ),
    "neighbourhood_…": _(
        "Any number of tables with neighbourhood, one or more attributes (such as gender or "
        "age_group), and count. Or a column of counts for each label, headed like “Women”, "
        "“Aged 65+” or “Tenure: owned”. Totals and withheld counts can stay in."
    ),
    "region_…": _(
        "Optional. Attributes and count, with no neighbourhood. They show what goes together, "
        "such as age and travel, and may cover a wider region."
    ),
    "households_…": _(
        "Optional. count, with household_type, household_size, family_type and children, "
        "or mother_age."
    ),
}

MODEL = Model(
    name="population",
    title=_("Population"),
    question=_("Who lives in each neighbourhood, and what would a vote do for them?"),
    settings=Settings,
    tables=TABLES | electorate.TABLES,
    example=example,
    read=read,
    seconds=seconds,
    run=run,
    measures=electorate.MEASURES | MEASURES,  # A vote's figures lead, where there is one.
    unused=electorate.unused,
    presets={
        "town": Preset(_("Make the people and their households")),
        "sizes": Preset(
            _("How well does a small sample fit?"),
            sweeps={"people": (100, 300, 1000, 3000)},
            repeats=5,
        ),
        **electorate.PRESETS,
    },
)
