"""Where the app that answers "why not?" joins these pages."""

from collections.abc import Callable

from django.http import HttpRequest

from allocations.engine.problem import Question
from allocations.models import Allocation, Person, Version
from foundation.slots import Slot

question_links: list[Callable[[Person, Version, Question], str]] = []
exports: list[Callable[[Person], dict[str, object]]] = []
"""Each adds to the copy of a person's data."""
on_my_plan: Slot[[HttpRequest, Person, Version]] = Slot()
on_overview: Slot[[HttpRequest, Allocation]] = Slot()
