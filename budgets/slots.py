"""Places on a proposal's page. A filler is given the request and the proposal."""

from django.http import HttpRequest

from budgets.models import Proposal
from foundation.slots import Slot

proposal_news = Slot[[HttpRequest, Proposal]]()
"""Under the title: what was decided, and how far the building has come."""
proposal_place = Slot[[HttpRequest, Proposal]]()
"""Under the text and the pictures."""
proposal_foot = Slot[[HttpRequest, Proposal]]()
