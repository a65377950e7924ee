"""Where a higher app adds to the results page."""

from django.http import HttpRequest

from elections.models import Option, Result
from foundation.slots import Slot

option_links: Slot[[HttpRequest, Result, Option]] = Slot()
"""Beside each option. Called once for each, so a filler should make no query."""

result_heads: Slot[[HttpRequest, Result]] = Slot()
"""Above the figures of each contest."""

result_sections: Slot[[HttpRequest, Result]] = Slot()
"""Below the winners of each contest."""
