"""A task board, with a card for each person."""

from django.utils.translation import gettext

from allocations.drawing.parts import Drawing, Entry, Group, Scene, exact, percent, shown
from allocations.engine.kinds.tasks import Tasks


def draw(problem: Tasks, scene: Scene) -> Drawing:
    doer = {task: person for person, task in scene.chosen}
    groups, summary = [], ""
    for person, capacity in problem.people:
        is_yours = person == scene.viewer
        tasks = [task for task in problem.tasks if doer[task.task] == person]
        entries = [
            Entry(
                scene.named(task),
                gettext("work: %(load)s") % {"load": shown(load)},
                scene.ask("not-task" if is_yours else "task", task),
                is_changed=scene.is_changed(person, task),
            )
            for task, load in tasks
        ]
        work = sum(task.load for task in tasks)
        note = gettext("Work: %(used)s of %(all)s") % {"used": shown(work), "all": shown(capacity)}
        groups.append(Group(person, entries, note, None, is_yours, percent(work, capacity)))
        if is_yours:
            names = ", ".join(scene.named(task.task) for task in tasks) or gettext("none")
            summary = gettext("Your tasks: %(tasks)s.") % {"tasks": names}
    return Drawing(
        sorted(groups, key=lambda group: not group.is_yours),
        [gettext("Task"), gettext("Person"), gettext("Work")],
        [[scene.named(task), doer[task], exact(load)] for task, load in problem.tasks],
        summary,
        gettext("Choose a task to ask why it is not yours, or why it is."),
    )
