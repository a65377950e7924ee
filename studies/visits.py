"""One person on one page: all that a step needs to know."""

from dataclasses import dataclass

from django.http import HttpRequest

from studies.definition.design import Design, Page
from studies.definition.variables import Values
from studies.models import PageRecord, Participant, Study


@dataclass(frozen=True)
class Visit:
    request: HttpRequest | None
    study: Study
    design: Design
    page: Page
    values: Values
    """Earlier answers and scores by column, `arm`, and the values of the arm and the condition.

    On a repeated page, answers under the same condition are also there by their plain names.
    """
    participant: Participant | None = None
    record: PageRecord | None = None
    """Both are None where the page is only printed, in a protocol."""
