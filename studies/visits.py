"""One person on one page: all that a step needs to know."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from foundation.languages import readers_language
from foundation.languages.models import Wording
from studies import prose
from studies.definition import scales
from studies.definition.design import Design, Page
from studies.definition.rules import all_hold
from studies.definition.spec import Spec
from studies.definition.variables import Value, Values, column_name
from studies.definition.words import AS_WRITTEN, Words
from studies.models import PageRecord, Participant, Study

_RECORDS = "SELECT * FROM studies_pagerecord WHERE participant_id = %s ORDER BY id"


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
    hidden: frozenset[str] = frozenset()
    """Values that still steer the study, but that no page may show. See `PageRecord.is_hidden`."""

    @property
    def shown_values(self) -> Values:
        """For piping into text."""
        if not self.hidden:
            return self.values
        return {**self.values, **dict.fromkeys(self.hidden, gettext("(your earlier answer)"))}

    @property
    def words(self) -> Words:
        """A protocol prints the original, and lists the translations after it."""
        return self.design.words if self.participant else AS_WRITTEN

    @property
    def heading(self) -> Wording:
        written = self.words.named(self.page.step.title)
        heading = Wording(prose.filled(written, self.shown_values, self.design))
        heading.language = written.language
        return heading

    @property
    def draft(self) -> QueryDict | None:
        """What was filled in on this page before a reload."""
        return QueryDict(self.record.draft) if self.record and self.record.draft else None

    @property
    def deadline(self) -> datetime | None:
        seconds = self.page.step.max_seconds
        if self.record is None or seconds is None:
            return None
        return self.record.shown_at + timedelta(seconds=seconds)


def current_visit(
    participant: Participant,
    request: HttpRequest | None = None,
    records: Sequence[PageRecord] | None = None,
) -> Visit | None:
    """The page that the person is on, whose clock starts now if it is new. None after the end."""
    if not participant.may_go_on:
        return None
    records = records_of(participant) if records is None else records
    values = _values(participant, records)
    page = _next_page(participant, records, values)
    if page is None:
        return None
    record = next((record for record in records if record.page == page.key), None)
    record = record or _open(participant, page)
    design = participant.version.design
    values = _seen_from(page, values)
    hidden: frozenset[str] = frozenset()
    if any(each.is_hidden for each in records):
        shown = _seen_from(page, _values(participant, [r for r in records if not r.is_hidden]))
        hidden = frozenset(name for name, value in values.items() if shown.get(name) != value)
    return Visit(request, participant.study, design, page, values, participant, record, hidden)


def _open(participant: Participant, page: Page) -> PageRecord:
    try:
        with transaction.atomic():
            return PageRecord.objects.create(
                participant=participant, page=page.key, language=readers_language()
            )
    except IntegrityError:  # Another tab was first.
        return participant.pages.get(page=page.key)


def records_of(participant: Participant) -> list[PageRecord]:
    """Read for every request, where building the query would cost more than running it."""
    return list(PageRecord.objects.raw(_RECORDS, [participant.pk]))


def standing(
    participant: Participant, records: Sequence[PageRecord] | None = None
) -> tuple[Page | None, Values]:
    """The page that is due, and the values so far. It starts no clock."""
    records = records_of(participant) if records is None else records
    values = _values(participant, records)
    return _next_page(participant, records, values), values


def values_of(participant: Participant) -> Values:
    """Answers and scores by column, `arm`, and the arm's values."""
    return _values(participant, records_of(participant))


def pages_of(participant: Participant) -> list[Page]:
    """Before any `show_if`. Until an arm is drawn, the pages of all arms."""
    return list(participant.version.design.pages(participant.arm or None, participant.orders))


def render_page(visit: Visit) -> SafeString:
    """The step's own part of the page, with no form or frame around it."""
    step = visit.page.step
    context = {"visit": visit, "step": step, "study": visit.study} | step.context(visit)
    return render_to_string(step.template, context | {"frame": "studies/taking/bare.html"})


def draw(visit: Visit, label: str) -> random.Random:
    """Chance that is the same each time for this person and label, and that they cannot foresee."""
    person = visit.participant.key if visit.participant else ""
    return random.Random(f"{visit.study.seed}/{person}/{label}")


def _values(participant: Participant, records: Sequence[PageRecord]) -> Values:
    design = participant.version.design
    values: dict[str, Value] = {}
    for arm in design.arms:
        if arm.name == participant.arm:
            values |= {"arm": arm.name, **arm.values}
    for record in records:
        values |= record.values
    return {**values, **scales.scores(design, values)}


def _seen_from(page: Page, values: Values) -> Values:
    if page.condition is None or page.step.within is None:
        return values
    ending = column_name("", page.condition.name)
    alike = {name.removesuffix(ending): v for name, v in values.items() if name.endswith(ending)}
    return {**values, **alike, page.step.within: page.condition.name, **page.condition.values}


def _next_page(
    participant: Participant, records: Sequence[PageRecord], values: Values
) -> Page | None:
    """Only pages after the furthest one count: a later answer never revives a skipped page."""
    design, pages = participant.version.design, pages_of(participant)
    shown = {record.page: record for record in records}
    furthest = max((at for at, page in enumerate(pages) if page.key in shown), default=-1)
    if furthest >= 0 and shown[pages[furthest].key].done_at is None:
        return pages[furthest]
    for page in pages[furthest + 1 :]:
        if all_hold(page.step.show_if, _seen_from(page, values)):
            return page
        if participant.assigned_at is None and _mentions_arm(design, page.step.show_if):
            return page  # Whether it is shown cannot be known until the arm is drawn.
    return None


def needs_arm(design: Design, page: Page) -> bool:
    step = page.step
    return bool(not step.may_precede_arm or step.arms or step.within) or _mentions_arm(
        design, [step]
    )


def _mentions_arm(design: Design, parts: Sequence[Spec]) -> bool:
    """In a rule or in piped text, however deep in a step."""
    names = "|".join({"arm", *(name for arm in design.arms for name in arm.values)})
    mention = re.compile(rf'(?:"variable":"|\{{\{{\s*)(?:{names})\b')
    return any(mention.search(part.model_dump_json()) for part in parts)
