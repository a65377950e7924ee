"""The parts that a question lists: options to pick, rank or fund, or the rows of a matrix."""

import re
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any

from django.http import QueryDict
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from foundation.messages import InputError, _
from foundation.slugs import plain_slug
from studies import prose
from studies.definition.spec import Line, Spec
from studies.definition.variables import Values, Variable
from studies.questions import Question

Code = Annotated[str, StringConstraints(pattern=r"^([a-z0-9]+(_[a-z0-9]+)*)?$", max_length=40)]
_LONGEST_MADE_NAME = 20
_SIGNS = {r"^[-−–](?=\d)": "minus", r"^<(?= ?\d)": "under", r"^>(?= ?\d)": "over"}


class Option(Spec):
    label: Line = Field(min_length=1, title=_("Label"))
    name: Code = Field(
        "",
        title=_("Short name"),
        description=_("What the data calls it. Leave it empty to have one made for you."),
    )
    stays: bool = Field(False, title=_("Keeps its place when the others are shuffled"))

    @model_validator(mode="before")
    @classmethod
    def _from_label(cls, given: Any) -> Any:
        return {"label": given} if isinstance(given, str | int | float) else given


def named[T: Option](options: tuple[T, ...], *, by_place: bool = False) -> tuple[T, ...]:
    """Give each option a name of its own, and refuse two that could not be told apart."""
    taken = [option.name for option in options if option.name]
    for words in (taken, [option.label for option in options]):
        if twice := next((word for word in words if words.count(word) > 1), None):
            raise InputError(_("“%(option)s” is listed twice."), option=twice)
    made = {
        place: ("" if by_place else _name_from(option.label)) or str(place)
        for place, option in enumerate(options, 1)
        if not option.name
    }
    result = list(options)
    # An option called “5” has first claim on that name, or a 5 in the data would mean another.
    for place in sorted(made, key=lambda at: by_place or made[at] != options[at - 1].label.lower()):
        name = made[place]
        while name in taken:
            name += f"_{place}"
        taken.append(name)
        result[place - 1] = options[place - 1].model_copy(update={"name": name})
    return tuple(result)


def _name_from(label: str) -> str:
    for sign, word in _SIGNS.items():
        label = re.sub(sign, f"{word} ", label)
    words = re.findall("[a-z0-9]+", plain_slug(re.sub(r"\W", " ", label)))
    return "_".join(words)[:_LONGEST_MADE_NAME].strip("_")


Options = Annotated[tuple[Option, ...], AfterValidator(named)]
Rows = Annotated[tuple[Option, ...], AfterValidator(lambda rows: named(rows, by_place=True))]


class Listing(Question):
    shuffle: bool = Field(
        False,
        title=_("Shuffle the order"),
        description=_("Each person gets an order of their own, which is recorded."),
    )

    @property
    def parts(self) -> Sequence[Option]:
        raise NotImplementedError

    def name_of(self, part: Option) -> str:
        return f"{self.name}_{part.name}"

    def label_of(self, part: Option) -> str:
        return f"{self.label} [{prose.plain(part.label)}]"

    def ordered(self, shuffler: Random | None) -> list[Option]:
        if not self.shuffle or shuffler is None:
            return list(self.parts)
        moving = [part for part in self.parts if not part.stays]
        shuffler.shuffle(moving)
        return [part if part.stays else moving.pop() for part in self.parts]

    def inputs(self, data: QueryDict, shuffler: Random | None) -> list[tuple[str, str, str]]:
        """Where each part has an input of its own: its name, its label and what it holds."""
        return [
            (self.name_of(part), part.label, data.get(self.name_of(part), ""))
            for part in self.ordered(shuffler)
        ]

    def order_variables(self) -> Sequence[Variable]:
        if not self.shuffle:
            return ()
        return [Variable(f"{self.name}_order", f"{self.label} [order shown]", "text")]

    def order_values(self, shuffler: Random | None) -> Values:
        order = " ".join(part.name for part in self.ordered(shuffler))
        return {variable.name: order for variable in self.order_variables()}
