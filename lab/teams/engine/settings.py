"""What can be set for a run."""

from dataclasses import dataclass, fields

from foundation.messages import _
from foundation.parameters import choice, number

MOST_MEMBERS = 10
"""Prediction has a term for each subset of a team."""
MOST_ATTEMPTS = 5000

TASKS = {
    "abstract": _("The abstract model, with the table of agents"),
    "hex": _("The board game Hex, with four search players"),
    "recorded": _("Predict from the table of recorded votes"),
}
RULES = {
    "plurality": _("Plurality, asking each member once"),
    "sampled_plurality": _("Plurality on sampled rankings"),
    "borda": _("Borda on sampled rankings"),
    "copeland": _("Copeland on sampled rankings"),
}


@dataclass(frozen=True)
class Settings:
    task: str = choice(
        "abstract", TASKS, _("Task"), _("Recorded votes use none of the other settings.")
    )
    rule: str = choice(
        "plurality",
        RULES,
        _("Voting rule"),
        _("A sampled ranking orders actions by how often a member names them when asked again."),
    )
    members: int = number(4, 2, MOST_MEMBERS, _("Members of each team"))
    kinds: int = number(
        MOST_MEMBERS,
        2,
        MOST_MEMBERS,
        _("Most kinds of agent in the diverse team"),
        _("It takes the strongest first. Lower this to leave the weak ones out."),
        advanced=True,
    )
    attempts: int = number(
        200, 10, MOST_ATTEMPTS, _("Attempts by each team"), _("In Hex, an attempt is a game.")
    )
    side: int = number(
        7, 3, 11, _("Hex: side of the board"), _("A side of 7 gives 49 cells to choose from.")
    )
    actions: int = number(10, 2, 1000, _("Abstract model: actions at each decision"))
    decisions: int = number(20, 1, 200, _("Abstract model: decisions in an attempt"), advanced=True)
    needed: float = number(
        0.65,
        0,
        1,
        _("Abstract model: share of decisions to get right"),
        _("An attempt succeeds if the team takes the best action at least this often."),
        advanced=True,
    )
    samples: int = number(
        10, 1, 20, _("Samples for a ranking"), _("How often each member is asked."), advanced=True
    )

    def unused(self) -> set[str]:
        if self.task == "recorded":
            return {field.name for field in fields(self)} - {"task"}
        of_the_other_task = {"actions", "decisions", "needed"} if self.task == "hex" else {"side"}
        return of_the_other_task | ({"samples"} if self.rule == "plurality" else set())

    @property
    def asks(self) -> int:
        """How often each member is asked about one decision."""
        return 1 if self.rule == "plurality" else self.samples
