"""For a kind with no drawing of its own: each person's decisions, in the kind's words."""

from django.utils.translation import gettext

from allocations.drawing.parts import Drawing, Entry, Group, Scene
from allocations.engine.problem import Problem


def draw(problem: Problem, scene: Scene) -> Drawing:
    entries: dict[str, list[Entry]] = {name: [] for name in problem.names}
    for decision in sorted(scene.chosen):
        words = problem.describe(decision).naming(scene.named).render(gettext)
        entries[problem.owner(decision)].append(
            Entry(words, is_changed=scene.is_changed(*decision))
        )
    return Drawing(
        [Group(name, theirs, is_yours=name == scene.viewer) for name, theirs in entries.items()],
        [gettext("Person"), gettext("Decision")],
        [[name, entry.text] for name, theirs in entries.items() for entry in theirs],
    )
