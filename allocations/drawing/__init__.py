"""A plan as a person would expect to see it. It shows nobody's private numbers."""

from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from allocations.drawing import board, packing, plain, routes, tables, timetable
from allocations.drawing.parts import Drawing, Scene
from allocations.engine.problem import Problem, Question
from allocations.engine.solving import Plan

DRAWERS: dict[str, Callable[[Any, Scene], Drawing]] = {
    "knapsack": packing.draw,
    "seating": tables.draw,
    "tasks": board.draw,
    "routing": routes.draw,
    "scheduling": timetable.draw,
}


def drawing_of(scene: Scene) -> Drawing:
    return DRAWERS.get(scene.problem.kind, plain.draw)(scene.problem, scene)


def draw(
    problem: Problem,
    plan: Plan,
    *,
    viewer: str | None = None,
    link: Callable[[Question], str] | None = None,
    before: Plan | None = None,
    name: str = "plan",
    named: Callable[[str], str] = str,
) -> SafeString:
    """`link` makes what the viewer can point at a question. What differs from `before` is marked.

    `name` is the drawing's id. The page needs css/allocations.css.
    """
    viewer = viewer if viewer in problem.names else None
    earlier = (before or plan).chosen
    drawing = drawing_of(Scene(problem, plan.chosen, earlier, viewer, link, named))
    context = {
        "drawing": drawing,
        "rows": [list(zip(drawing.header, row, strict=True)) for row in drawing.rows],
        "kind": problem.kind,
        "name": name,
        "can_ask": bool(viewer and link and drawing.hint),
    }
    return render_to_string("allocations/drawing/plan.html", context)
