"""School segregation under new transport links."""

from foundation.messages import InputError, _
from lab.engine.model import Measure, Model, Outcome, Plot, Preset, Progress
from lab.schools.engine.city import City
from lab.schools.engine.example import example
from lab.schools.engine.reading import read_city
from lab.schools.engine.settings import STRATEGIES, Settings

MOST_NODES_FOR_BETWEENNESS = 2000
"""Its time grows with their cube."""


def seconds(settings: Settings, city: City) -> float:
    if settings.longest_link and not city.is_located:
        raise InputError(
            _("A limit on the length of links needs the columns “lon” and “lat” in nodes.csv.")
        )
    nodes, schools = len(city.neighbourhoods), len(city.schools)
    lottery = 1e-4 + 6e-7 * city.pupils + 1e-6 * city.kinds + 2e-8 * city.kinds * schools
    round_ = 1e-7 * city.kinds * schools + settings.lotteries * lottery
    link = 1e-3 + 2e-8 * nodes**2 + 3e-5 * schools * len(city.groups)
    if settings.links_wanted and settings.strategy.endswith("betweenness"):
        if nodes > MOST_NODES_FOR_BETWEENNESS:
            template = _("Betweenness takes %(most)s neighbourhoods at most. Choose another way.")
            raise InputError(template, most=MOST_NODES_FOR_BETWEENNESS)
        groups = len(city.groups) if settings.strategy.startswith("group_") else 1
        link += 1e-4 * nodes + nodes**2 * (6e-9 * nodes + 2e-8 * schools * groups)
    choosing = settings.rounds * round_ * (2 if settings.links_wanted else 1)
    return 0.05 + 1e-7 * nodes * (nodes + len(city.edges)) + choosing + settings.links_wanted * link


def run(settings: Settings, city: City, seed: int, progress: Progress) -> Outcome:
    from lab.schools.engine.report import report
    from lab.schools.engine.simulation import simulate

    return report(settings, city, simulate(settings, city, seed, progress))


MEASURES = {
    "dissimilarity": Measure(
        _("Segregation at the end"),
        _(
            "The dissimilarity index. At 0 every school has the city's mix of pupils. "
            "At 1 no two groups share a school."
        ),
        decimals=3,
    ),
    "dissimilarity_without_links": Measure(
        _("With no new links"),
        _("Segregation at the end, after the same lotteries. The gap is what the links do."),
        decimals=3,
    ),
    "travel_time": Measure(
        _("Journey to school"), _("The mean at the end: in links, unless your links have times.")
    ),
    "first_choice": Measure(
        _("Got their first choice"), _("Of pupils in the last round."), is_share=True
    ),
    "initial_dissimilarity": Measure(
        _("Segregation at the start"), _("In the first round, before any new link."), decimals=3
    ),
    "residential_dissimilarity": Measure(
        _("Segregation of homes"), _("The same index, for the neighbourhoods."), decimals=3
    ),
    "links_added": Measure(_("Links added"), decimals=0),
    "kilometres": Measure(_("Kilometres of new links"), _("In straight lines."), decimals=1),
}

MODEL = Model(
    name="schools",
    title=_("Schools and transport"),
    question=_("Which new transport links would make a city's schools less segregated?"),
    settings=Settings,
    tables={
        "edges.csv": _(
            "A row for each two-way link between neighbourhoods: source, target and, "
            "if you know it, time."
        ),
        "population.csv": _(
            "How many pupils of each group live where: node, group and count, or node and "
            "a column for each group."
        ),
        "schools.csv": _("A row for each school: name, node (its neighbourhood) and capacity."),
        "nodes.csv": _(
            "Optional. A row for each neighbourhood: node, and any of name, lon and lat, and "
            "tolerance (the share of their own group that its pupils like best, from 0 to 1)."
        ),
    },
    example=example,
    read=read_city,
    seconds=seconds,
    run=run,
    measures=MEASURES,
    unused=Settings.unused,
    plots={
        "segregation": Plot(
            _("Segregation, round by round"),
            _("Round"),
            Measure(_("Dissimilarity index"), decimals=3),
            {"dissimilarity": _("As planned"), "without_links": _("With no new links")},
        ),
        "travel": Plot(
            _("Journeys, round by round"),
            _("Round"),
            Measure(_("Mean journey")),
            {"travel_time": _("As planned"), "without_links": _("With no new links")},
        ),
    },
    presets={
        "links": Preset(
            _("Ten new links against none"),
            {"links": 10, "rounds": 20, "lotteries": 2},
            {"strategy": ("none", "closeness")},
            repeats=3,
        ),
        "strategies": Preset(
            _("Every strategy, as published"),
            {"composition": "frozen"},
            {"strategy": tuple(STRATEGIES)},
            repeats=5,
        ),
        "assumptions": Preset(
            _("Does it matter that pupils see last round's mix?"),
            sweeps={"strategy": ("none", "closeness"), "composition": ("frozen", "updated")},
            repeats=5,
        ),
        "budget": Preset(
            _("How many links are enough?"), sweeps={"links": (0, 5, 10, 15, 25)}, repeats=5
        ),
    },
)
