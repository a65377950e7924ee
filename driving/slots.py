"""Where a higher app adds to the crossing's pages."""

from django.http import HttpRequest

from driving.models import Trial
from foundation.slots import Slot

moment_links: Slot[[HttpRequest, Trial]] = Slot()
"""In a replay's GET form of `levels`, `seed`, `walks` and `tick`: a button with a `formaction`."""

try_links: Slot[[HttpRequest]] = Slot()
"""On the page where anybody can try the crossing. A filler gives a card."""
