from random import Random

from foundation.messages import _
from lab.delegation.engine.files import example, read
from lab.delegation.engine.generating import generate
from lab.delegation.engine.network import Network
from lab.delegation.engine.report import report
from lab.delegation.engine.settings import SHAPE, Settings
from lab.delegation.engine.simulation import simulate
from lab.engine.model import Measure, Model, Outcome, Plot, Preset, Progress

SECONDS_A_TASK = 4e-6
SECONDS_A_LINK = 5e-7
"""For each partner weighed in a choice, and each opinion that a score changes."""


def _network(settings: Settings, given: Network, chance: Random) -> Network:
    return generate(settings, chance) if settings.network == "generated" else given


def seconds(settings: Settings, given: Network) -> float:
    network = _network(settings, given, Random(0))
    links = [sum(map(len, teams)) for teams in network.choices]
    for agent in range(len(links)):
        for partner in network.partners(agent):
            links[partner] += 1
    job = network.heaviest_job([SECONDS_A_TASK + SECONDS_A_LINK * count for count in links])
    return 0.02 + settings.jobs * job + (settings.shifts + 1) * sum(links) * SECONDS_A_TASK


def run(settings: Settings, given: Network, seed: int, progress: Progress) -> Outcome:
    chance = Random(seed)
    network = _network(settings, given, chance)
    return report(network, simulate(network, settings, chance, progress), settings.discount)


MEASURES = {
    "success": Measure(
        _("Jobs finished"),
        _("A job is finished only if every agent in its chain does its part."),
        is_share=True,
        decimals=1,
    ),
    "task_success": Measure(
        _("Tasks finished"),
        _("Of all tasks handed from one agent to another, at any level."),
        is_share=True,
        decimals=1,
    ),
    "regret": Measure(
        _("Regret"),
        _(
            "The chance of success that an average choice gave up, against the best choice. "
            "Lower is better, and 0 is perfect."
        ),
        decimals=3,
    ),
    "best_possible": Measure(
        _("Jobs finished at best"),
        _("The share of jobs that would be finished if all knew each other's skill."),
        is_share=True,
        decimals=1,
    ),
    "passed_on": Measure(
        _("Failures passed on"),
        _("Of failed tasks, those that failed further down. Only these earn the discount."),
        is_share=True,
        decimals=1,
    ),
}

_DISCOUNTS = {"discount": [tenths / 10 for tenths in range(11)]}

MODEL = Model(
    name="delegation",
    title=_("Delegation chains"),
    question=_("When work is handed on and on, how much blame should a go-between take?"),
    settings=Settings,
    tables={
        "agents": _(
            "One row for each agent. Columns: agent, and either chance of failing "
            "(such as 0.5) or skill (master, competent or novice)."
        ),
        "dependencies": _(
            "One row for each choice that an agent has. Columns: agent, and partners "
            "(one name, or several joined by + if all of them are needed)."
        ),
    },
    example=example,
    read=read,
    seconds=seconds,
    run=run,
    unused=lambda settings: () if settings.network == "generated" else SHAPE,
    measures=MEASURES,
    plots={
        "success": Plot(
            _("Success as the agents learn"),
            _("Jobs so far"),
            Measure(_("Finished"), is_share=True, decimals=0),
            {key: MEASURES[key].label for key in ("success", "task_success", "best_possible")},
        ),
        "regret": Plot(
            _("Regret as the agents learn"),
            _("Jobs so far"),
            MEASURES["regret"],
            {"regret": MEASURES["regret"].label},
        ),
    },
    presets={
        "quick": Preset(
            _("A quick look at three discounts"),
            {"jobs": 400, "shifts": 1},
            {"discount": [0.0, 0.5, 1.0]},
            repeats=3,
        ),
        "discounts": Preset(_("Every discount, on one network"), {}, _DISCOUNTS, repeats=20),
        "paper": Preset(
            _("The paper's experiment, on generated networks"),
            {"network": "generated"},
            _DISCOUNTS,
            repeats=20,
        ),
    },
)
