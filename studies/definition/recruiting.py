"""Who is wanted, and what they are paid."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import Field

from foundation.messages import _
from studies.definition.rules import Rule, all_hold
from studies.definition.spec import Line, Name, Spec
from studies.definition.variables import Values

NOTHING = Decimal(0)
CENT = Decimal("0.01")
MOST = Decimal(1_000_000)

Money = Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=2)]


class Quota(Spec):
    name: Name = Field(title=_("Short name"))
    when: tuple[Rule, ...] = Field(
        default=(),
        max_length=20,
        title=_("Who counts towards it"),
        description=_("Once it is full, such people are thanked and go no further."),
    )
    limit: int = Field(ge=0, le=1_000_000, title=_("How many people"))

    def covers(self, values: Values) -> bool:
        """A question that is still to come is not taken for one left unanswered."""
        is_known = all(values.get(rule.variable, "") != "" for rule in self.when)
        return is_known and all_hold(self.when, values)


class Bonus(Spec):
    amount: Annotated[Decimal, Field(ge=0, le=MOST, decimal_places=6)] = Field(title=_("Amount"))
    per: Line = Field(
        default="",
        title=_("For each point of"),
        description=_("An answer or score to multiply the amount by. Leave empty to pay it once."),
        json_schema_extra={"picks": "variable"},
    )
    when: tuple[Rule, ...] = Field(default=(), max_length=20, title=_("Only if"))
    needs_finishing: bool = Field(default=True, title=_("Only for people who finish"))

    def earned(self, values: Values) -> Decimal:
        points = values.get(self.per) if self.per else 1
        if not isinstance(points, int | float) or not all_hold(self.when, values):
            return NOTHING
        return self.amount * Decimal(str(max(+points, 0)))


class Payment(Spec):
    currency: str = Field(
        default="",
        pattern=r"^([A-Za-z]{3})?$",
        title=_("Currency"),
        description=_("Three letters, such as GBP. Leave empty for your organisation's own."),
    )
    base: Money = Field(default=NOTHING, title=_("Pay for finishing"))
    screened_out: Money = Field(
        default=NOTHING,
        title=_("Pay for people who are turned away"),
        description=_("They were screened out, or their quota was full."),
    )
    dropped: Money = Field(
        default=NOTHING,
        title=_("Pay for people who stop early"),
        description=_("They dropped out or withdrew after the first page."),
    )
    bonuses: tuple[Bonus, ...] = Field(default=(), max_length=50, title=_("Bonuses"))
    most_bonus: Money | None = Field(default=None, title=_("Largest bonus for one person"))

    def fee(self, status: str) -> Decimal:
        return {
            "completed": self.base,
            "screened_out": self.screened_out,
            "over_quota": self.screened_out,
            "dropped": self.dropped,
            "withdrawn": self.dropped,
        }.get(status, NOTHING)

    def bonus(self, status: str, values: Values) -> Decimal:
        """Added up exactly, and rounded once, halves upwards."""
        open_to = (b for b in self.bonuses if status == "completed" or not b.needs_finishing)
        total = sum((bonus.earned(values) for bonus in open_to), NOTHING)
        most = MOST if self.most_bonus is None else self.most_bonus
        return min(total, most).quantize(CENT, ROUND_HALF_UP)
