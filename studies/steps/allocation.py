"""A made-up allocation as Tal sees it, with one of three answers to “why not?”."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext
from pydantic import Field

from foundation.messages import Message, _
from studies.allocating import cases
from studies.definition.spec import Prose
from studies.steps import Step

if TYPE_CHECKING:
    from studies.definition.design import Design
    from studies.visits import Visit


class Allocation(Step):
    kind_title = _("Allocation")
    kind_description = _("Shows a plan that denies a wish, and can explain why.")
    template = "studies/tasks/allocation.html"

    kind: Literal["allocation"] = "allocation"
    text: Prose = Field("", title=_("Text above the plan"))
    problem: Literal["knapsack", "seating", "tasks", "routing", "by_condition"] = Field(
        "knapsack",
        title=_("Problem"),
        description=_("To go by condition, repeat the step for conditions named after problems."),
    )
    explanation: Literal["none", "placebo", "short", "detailed"] = Field(
        "none",
        title=_("Explanation"),
        description=_(
            "A placebo gives no reason, short says what granting the wish would cost, and "
            "detailed adds who would gain and lose."
        ),
    )

    def problems(self, design: "Design") -> Iterator[Message]:
        names = {c.name for f in design.within if f.name == self.within for c in f.conditions}
        if self.problem == "by_condition" and not (names and names <= cases.PROBLEMS.keys()):
            yield Message(
                _("It must be repeated for conditions with these short names only: %(names)s."),
                {"names": ", ".join(cases.PROBLEMS)},
            )

    def context(self, visit: "Visit") -> dict[str, Any]:
        from allocations.drawing import draw
        from explanations.allocations.showing import show_answer

        kind: str = self.problem
        if kind == "by_condition" and visit.page.condition:
            kind = visit.page.condition.name
        if kind not in cases.PROBLEMS:  # A draft's protocol is printed despite its problems.
            return {}
        case = cases.solved(kind)
        problem, plan = case.problem, case.plan
        context: dict[str, Any] = {
            "drawing": draw(problem, plan, viewer=cases.PERSON, name=visit.page.key),
            "question": problem.word(case.question).render(gettext),
        }
        if self.explanation in ("short", "detailed"):
            context["answer"] = show_answer(
                problem,
                plan,
                case.answer,
                viewer=cases.PERSON,
                detailed=self.explanation == "detailed",
                shared=problem.names,
            )
        return context
