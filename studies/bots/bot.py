"""One made-up person: how they lean, and how much care they take."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from random import Random
from typing import TYPE_CHECKING

from studies.definition.bots import Effect
from studies.definition.rules import all_hold
from studies.definition.variables import Values, column_name

if TYPE_CHECKING:
    from studies.bots.browser import Browser
    from studies.definition.design import Design

# Shares of an answer's variance: the person's lean in all things together with their lean in this
# one thing (a scale, or a question outside any), and chance.
LASTING, NOISE = 0.7, 0.3


class NotYet(Exception):
    """Raised by `Step.as_bot` to wait for other bots. The bot is asked again in its next turn."""


class Bot:
    def __init__(self, design: "Design", seed: str) -> None:
        self.design, self.seed = design, seed
        self.random = Random(seed)
        self.is_careless = self.random.random() < design.bots.careless
        self.values: Values = {}
        """Its arm and its answers so far, which decide the effects that apply to it."""
        self.condition = ""
        """Of the page that it is on."""
        self.memory: dict[str, object] = {}
        """For a step that takes several turns."""

    @cached_property
    def browser(self) -> "Browser":
        from studies.bots.browser import Browser

        return Browser()

    def tendency(self, variable: str) -> float:
        """Standard normal across bots, plus planted effects. Asking again gives the same."""
        name, _joint, condition = variable.partition("__")
        condition = condition or self.condition
        scale = next((s for s in self.design.scales if name in s.items), None)
        lean = self.design.bots.lean
        lasting = sqrt(lean) * self._normal("lean")
        lasting += sqrt(LASTING - lean) * self._normal(f"trait:{scale.name if scale else name}")
        if scale and name in scale.reversed:
            lasting = -lasting
        noise = sqrt(NOISE) * self._normal(f"noise:{column_name(name, condition)}")
        effects = self.effects_on(name, condition)
        return lasting + noise + sum(far for e, far in effects if all_hold(e.when, self.values))

    def effects_on(self, name: str, condition: str) -> Iterator[tuple[Effect, float]]:
        """Those that can move this answer, each with how far."""
        sizes = {name: 1.0}
        for scale in self.design.scales:
            if name in scale.items:
                # A score varies less than its items do, since their noise averages out.
                spread = sqrt(LASTING + NOISE / len(scale.items))
                is_mirrored = (name in scale.reversed) != (scale.score == "negated_sum")
                sizes[scale.name] = -spread if is_mirrored else spread
        sizes |= {column_name(target, condition): size for target, size in sizes.items()}
        for effect in self.design.bots.effects:
            if effect.variable in sizes:
                yield effect, effect.shift * sizes[effect.variable]

    def _normal(self, label: str) -> float:
        return Random(f"{self.seed}:{label}").gauss()
