"""Teams of agents that vote on every action."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from foundation.messages import InputError, _
from lab.engine.model import Files, Measure, Model, Outcome, Plot, Preset, Progress
from lab.teams.engine.example import example
from lab.teams.engine.settings import RULES, Settings

if TYPE_CHECKING:
    from lab.teams.engine.reading import Tables

MOST_VOTES = 1_000_000
"""Of one team in one run. All are kept."""

_LEAD = _("Percentage points of success. Below zero, the uniform team did better.")
_HALFWAY = _("How often success or failure was foretold, for attempts not used in fitting.")
_GUESS = _("How often one is right by always guessing the commoner outcome.")
_success = partial(Measure, is_share=True, decimals=1, group=_("Attempts that succeed"))
_right = partial(Measure, is_share=True, decimals=1, group=_("Right decisions"))
_foretold = partial(Measure, is_share=True, decimals=1, group=_("Outcome foretold halfway"))
MEASURES = {
    "diverse_success": _success(
        _("Diverse team’s success"), _("The diverse team’s members are different agents.")
    ),
    "uniform_success": _success(
        _("Uniform team’s success"), _("The uniform team’s members are copies of the best agent.")
    ),
    "alone_success": _success(
        _("Best agent’s success alone"), _("Alone, it is asked once for each decision.")
    ),
    "lead": Measure(_("Diverse team’s lead"), _LEAD, decimals=1),
    "diverse_right": _right(_("Diverse team’s right decisions")),
    "uniform_right": _right(_("Uniform team’s right decisions")),
    "alone_right": _right(_("Best agent’s right decisions alone")),
    "diverse_predicted": _foretold(_("Diverse team: prediction halfway"), _HALFWAY),
    "diverse_base_rate": _foretold(_("Diverse team: base rate"), _GUESS),
    "uniform_predicted": _foretold(_("Uniform team: prediction halfway"), _HALFWAY),
    "uniform_base_rate": _foretold(_("Uniform team: base rate"), _GUESS),
    "recorded_success": _success(_("Recorded team’s success")),
    "recorded_predicted": _foretold(_("Recorded team: prediction halfway"), _HALFWAY),
    "recorded_base_rate": _foretold(_("Recorded team: base rate"), _GUESS),
}
PLOTS = {
    kind: Plot(
        title,
        _("Share of a typical attempt seen (%)"),
        Measure(_("Outcome foretold"), is_share=True, decimals=1),
        {"predicted": _("From who agreed"), "base_rate": _("Guessing the commoner outcome")},
    )
    for kind, title in {
        "diverse": _("Predicting the diverse team’s success"),
        "uniform": _("Predicting the uniform team’s success"),
        "recorded": _("Predicting the recorded team’s success"),
    }.items()
}
PRESETS = {
    "first": Preset(
        _("A first look: Hex on a small board"), {"task": "hex", "side": 5, "attempts": 40}
    ),
    "boards": Preset(
        _("Hex: does diversity pay on larger boards?"), {"task": "hex"}, {"side": [5, 7, 9, 11]}, 5
    ),
    "rules": Preset(
        _("Hex: plurality, Borda or Copeland?"), {"task": "hex"}, {"rule": list(RULES)}, 5
    ),
    "actions": Preset(
        _("Abstract model: does diversity pay with more actions?"),
        sweeps={"actions": [2, 3, 5, 10, 30, 100]},
        repeats=10,
    ),
    "abstract-rules": Preset(
        _("Abstract model: plurality, Borda or Copeland?"), sweeps={"rule": list(RULES)}, repeats=10
    ),
    "recorded": Preset(_("Predict success from recorded votes"), {"task": "recorded"}),
}


def _read(files: Files) -> "Tables":
    from lab.teams.engine.reading import read_tables

    return read_tables(files)


def _seconds(settings: Settings, tables: "Tables") -> float:
    if settings.task == "recorded":
        if tables.recorded is None:
            raise InputError(_("To predict from recorded votes, add the table “votes”."))
        team = tables.recorded
        return _predicting(len(team.record.succeeded), len(team.members))
    if settings.task == "abstract" and tables.agents is None:
        raise InputError(
            _(
                "The abstract model needs the table “agents”. Add it, or set the task to "
                "recorded votes."
            )
        )
    decisions = settings.decisions if settings.task == "abstract" else settings.side**2 // 2
    votes = settings.attempts * decisions * settings.members
    if votes > MOST_VOTES:
        template = _(
            "A team would cast up to %(votes)s votes, and the limit is %(most)s. "
            "Ask for fewer attempts or members, and more repeats."
        )
        raise InputError(template, votes=f"{votes:,}", most=f"{MOST_VOTES:,}")
    answers = votes * settings.asks
    working = answers * (1e-6 + 2e-8 * settings.members * settings.asks)
    if settings.task == "hex":
        working += (answers + 30 * settings.attempts * decisions) * 1e-8 * (settings.side**3 + 200)
    return working + 2 * _predicting(settings.attempts, settings.members)


def _predicting(attempts: int, members: int) -> float:
    return float(0.3 + 1e-6 * attempts * 2**members)


def _run(settings: Settings, tables: "Tables", seed: int, progress: Progress) -> Outcome:
    from lab.teams.engine.report import run

    outcome = run(settings, tables, seed, progress)
    return replace(outcome, figures={key: outcome.figures.get(key) for key in MEASURES})


MODEL: "Model[Settings, Tables]" = Model(
    name="teams",
    title=_("Voting teams"),
    question=_("When does a team of different agents decide better than copies of the best one?"),
    settings=Settings,
    tables={
        "agents": _(
            "For the abstract model. Columns: agent; accuracy, its chance of naming the best "
            "action; and habit, its chance of repeating its favourite. Both go from 0 to 1."
        ),
        "votes": _(
            "For predicting from recorded votes. One row a vote: attempt, step, agent, vote, "
            "success (yes or no) and, if you have it, the chosen action. Hex needs no table."
        ),
    },
    example=example,
    read=_read,
    seconds=_seconds,
    run=_run,
    measures=MEASURES,
    plots=PLOTS,
    presets=PRESETS,
    unused=Settings.unused,
)
