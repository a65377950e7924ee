"""Counts in forms, at and past their limits: through the real page, and on to the next one."""

import shutil
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils.html import strip_tags

from benchmarks.limits.capped import READ
from benchmarks.limits.cases import Case
from foundation.messages import InputError
from studies.models import Recruitment, Study
from studies.models.recruiting import Way
from tests.hostile.pages import Form, forms_and_links
from tests.hostile.site import Visitor, address_of, set_up
from tests.prepared import empty_database

type Fill = Callable[[int], list[dict[str, Any]]]
"""What to send, once or many times, to ask for that many."""


@cache
def _open_database() -> None:
    from django.test.utils import setup_test_environment

    shutil.copyfile(empty_database(), connection.settings_dict["NAME"])
    setup_test_environment()


def _form(part: str, view: str, field: str) -> tuple[Visitor, Form]:
    _open_database()
    visitor, urls = set_up(part)
    for study in Study.objects.all():  # Or its page has no form for codes.
        Recruitment.objects.update_or_create(study=study, defaults={"way": Way.CODE})
    url = next(url for url in urls if url.name == view)
    forms = forms_and_links(visitor.open(address_of(url)))[0] if url.method == "get" else []
    having = (form for form in forms if field in form.kinds | form.files)
    form = next(having, Form("post", address_of(url)))
    connection.close()  # The capped process must open its own.
    return visitor, form


def _send(fill: Fill, count: int, model: str, prepared: tuple[Visitor, Form]) -> None:
    """It counts as read only if that many rows were added."""
    (visitor, form), rows = prepared, apps.get_model(model).objects
    before = rows.count()
    for values in fill(count):
        page = visitor.client.post(form.action, form.values | values)
    if page.status_code == 302:
        page = visitor.open(page["Location"])
    assert page.status_code < 500
    if rows.count() - before < count:
        text = strip_tags(page.text.partition("<main")[2] or page.text)
        raise InputError("%(text)s", text=" ".join(text.split()))


def _lines(line: str, count: int) -> str:
    return "\n".join(line.replace("#", str(number)) for number in range(count))


def _listed(field: str, line: str, **others: str) -> Fill:
    return lambda count: [{field: _lines(line, count), **others}]


def _typed(field: str) -> Fill:
    return lambda count: [{field: count}]


def _options(count: int) -> list[dict[str, Any]]:
    table = "title,cost\n" + _lines("Option #,5", count)
    return [{"file": SimpleUploadedFile("a.csv", table.encode())}]


def _pages(count: int) -> list[dict[str, Any]]:
    text = "A [b](/c) " * 5000
    return [{"title": f"Page {n}", "in_footer": "", "text": text} for n in range(count)]


def _parts(count: int) -> list[dict[str, Any]]:
    return [{"name": f"District {n}", "budget": "100"} for n in range(count)]


def _limit(
    what: str, where: str, model: str, fill: Fill, fits: int, most: int, words: str = ""
) -> Iterator[Case]:
    """`fits` leaves room for the few that the example has already."""
    part, view, field = where.split()
    make = partial(_form, part, view, field)
    yield Case(what, f"{fits:,}", make, READ, partial(_send, fill, fits, model))
    past = partial(_send, fill, most + 1, model)
    yield Case(what, f"over {most:,}", make, words or str(most), past)


_PEOPLE = "Person #, p#@example.org"
_LIMITS = (
    (
        ("pages of 50,000 characters", "foundation.pages pages:add text", "pages.Page"),
        (_pages, 49, 50, "up to 50 pages"),
    ),
    (
        ("options of a ballot", "elections elections:upload_options file", "elections.Option"),
        (_options, 1990, 2000),
    ),
    (
        ("parts of a ballot", "elections.ballots elections:add_part budget", "elections.Contest"),
        (_parts, 95, 100, "at most 100 parts"),
    ),
    (
        ("voting codes", "elections elections:codes size", "elections.Voter"),
        (_typed("size"), 20_000, 20_000),
    ),
    (
        ("codes of a study", "studies.recruiting studies:make_codes wanted", "studies.Entry"),
        (_typed("wanted"), 20_000, 20_000),
    ),
    (
        ("members of a series", "elections.series series:create people", "elections.SeriesMember"),
        (_listed("people", _PEOPLE), 500, 500),
    ),
    (
        ("zones of a building", "comfort.buildings comfort:zones name", "comfort.Zone"),
        (_listed("name", "Zone #"), 495, 500),
    ),
    (
        (
            "people in a discussion",
            "deliberation.seating deliberation:list_people guests",
            "deliberation.Participant",
        ),
        (_listed("guests", _PEOPLE), 4980, 5000),
    ),
)
CASES = [case for place, sizes in _LIMITS for case in _limit(*place, *sizes)]
