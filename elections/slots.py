"""Where a higher app adds to a vote's pages."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest

from elections.models import Election, Option, Result
from foundation.slots import Slot

option_links: Slot[[HttpRequest, Result, Option]] = Slot()
"""Beside each option. Called once for each, so a filler should make no query."""

result_tabs: Slot[[HttpRequest, Result]] = Slot()
"""Above the heading of a contest's result."""

result_heads: Slot[[HttpRequest, Result]] = Slot()
"""Above the figures of each contest."""

result_sections: Slot[[HttpRequest, Result]] = Slot()
"""Below the winners of each contest."""

draft_steps: Slot[[HttpRequest, Election]] = Slot()
"""On a draft's checklist, before the step that opens it. A filler gives an `<li>`."""

checklist_notes: Slot[[HttpRequest, Election]] = Slot()
"""Below the checklist, wherever `draft_steps` is not shown."""

home_sections: Slot[[HttpRequest]] = Slot()
"""On the home page, between the open votes and the finished ones."""

ballot_heads: Slot[[HttpRequest, Election]] = Slot()
"""Above the options on a ballot."""

ballot_notes: list[Callable[[Election], Mapping[int, str]]] = []
"""Each gives HTML by option, to go beside it on the ballot. Called once for the whole ballot."""
