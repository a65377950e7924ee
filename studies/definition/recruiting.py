"""Who is wanted, and what they are paid."""

from pydantic import Field

from foundation.messages import _
from studies.definition.rules import Rule
from studies.definition.spec import Name, Spec


class Quota(Spec):
    name: Name = Field(title=_("Short name"))
    when: tuple[Rule, ...] = Field((), max_length=20, title=_("Who counts towards it"))
    limit: int = Field(ge=0, le=1_000_000, title=_("How many people"))


class Payment(Spec):
    pass
