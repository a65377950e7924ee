"""An answer as part of a page. It needs no database, so a study can show one too."""

from collections.abc import Callable, Collection

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from allocations.drawing import draw
from allocations.engine.model import Aim
from allocations.engine.problem import Problem
from allocations.engine.solving import Plan
from explanations.engine.allocations.answering import Answer
from explanations.engine.allocations.differences import Reader
from explanations.engine.allocations.wording import Narrator
from explanations.voice import SiteVoice


def show_answer(
    problem: Problem,
    plan: Plan,
    answer: Answer,
    *,
    viewer: str | None,
    detailed: bool,
    aim: Aim = "quality",
    shared: Collection[str] = (),
    named: Callable[[str], str] = str,
) -> SafeString:
    """With no viewer, it is for the organiser and holds everybody's numbers."""
    told = Narrator(problem, plan, Reader(viewer, shared), SiteVoice(), named).explain(answer, aim)
    context: dict[str, object] = {"told": told, "measure": gettext(problem.value_label)}
    if detailed and told.alternative:
        context["drawing"] = draw(
            problem, told.alternative, viewer=viewer, before=plan, name="alternative", named=named
        )
    return render_to_string("explanations/allocations/told.html", context)
