"""A script or a formula in what people write is shown as text, in pages and in files."""

import re
from collections import Counter

import pytest
from django.test import Client

from foundation import mail
from foundation.files.models import StoredFile
from tests.elections.factories import Vote
from tests.elections.record.votes import cast
from tests.hostile.awkward import noting_faults, report
from tests.hostile.marking import FORMULA, SCRIPT, alive_in, mark_everything
from tests.hostile.pages import forms_and_links
from tests.hostile.site import Visitor, address_of, parts, set_up, take_part
from tests.url_walk import ANYONE

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]  # The mark overfills short columns.
TYPED = ("text", "textarea", "search", "input")
FILE = re.compile("csv|xlsx|zip|pdf|svg|download")
MAKES_FILES = ("export", "print", "letters", "download", "data")
PARTS = parts("elections.record", "deliberation.rooms")
WITHOUT_PROSE = ("foundation.files", "foundation.jobs")


def answers(visitor, url, seen):
    """The page, its files, and what each of its forms gives with the mark in every box."""
    if url.method != "get":
        return
    yield (page := visitor.open(address_of(url)))
    forms, links = forms_and_links(page)
    for link in sorted(set(filter(FILE.search, links)) - seen):
        seen.add(link)
        yield visitor.open(link)
    for form in forms:
        typed = {name: FORMULA + SCRIPT for name, kind in form.kinds.items() if kind in TYPED}
        makes_files = any(word in form.action for word in MAKES_FILES)
        for button in form.buttons or [{}]:
            if (typed or makes_files) and (key := f"{form.action} {button}") not in seen:
                seen.add(key)
                with visitor.undone():
                    sent = getattr(visitor.client, form.method)
                    yield (answer := sent(form.action, form.values | typed | button))
                    if answer.get("Location", "").startswith("/"):
                        yield visitor.open(answer["Location"])


@pytest.mark.parametrize("part", [part for part in PARTS if part not in WITHOUT_PROSE])
def test_marked_text_stays_text(part, monkeypatch):
    visitor, urls = set_up(part)
    read = set(StoredFile.objects.values_list("pk", flat=True))
    mark_everything()
    shown, faults, seen = Counter(), {}, set()

    def look_at(url):
        with noting_faults(faults, url.name), visitor.undone():
            for answer in answers(visitor, url, seen):
                found = list(alive_in(answer.getvalue(), answer.get("Content-Type", ""), shown))
                for file in StoredFile.objects.exclude(pk__in=read):
                    found += alive_in(file.path.read_bytes(), file.name, shown)
                if found:
                    faults[url.name] = found[0]

    for url in urls:
        look_at(url)
    take_part(monkeypatch)
    for url in urls:
        if url.who == ANYONE:
            look_at(url)
    assert not faults, report(faults)
    assert shown.total()


def test_the_files_of_a_vote_with_marked_options():
    vote = Vote(options={FORMULA + SCRIPT: 5, "Park": 5}).open()
    cast(vote, {vote.contest: {FORMULA + SCRIPT: 1}})
    vote.close().publish()
    visitor, shown = Visitor(Client()), Counter()
    for link in filter(FILE.search, forms_and_links(visitor.open(vote.url("files")))[1]):
        answer = visitor.open(link)
        assert not list(alive_in(answer.getvalue(), answer["Content-Type"], shown)), link
    assert shown["CSV"]
    assert shown["XLSX"]


def test_mail_is_plain_text_and_its_subject_adds_no_header(smtp_server):
    mail.send("ann@example.org", f"{SCRIPT}\r\nBcc: bo@example.org", SCRIPT)
    (message,) = smtp_server.messages
    assert (message.get_content_type(), message["Bcc"]) == ("text/plain", None)
    assert message.get_content().strip() == SCRIPT


@pytest.mark.parametrize(
    ("kind", "careless"),
    [
        ("text/html", f"<p>{SCRIPT}</p>"),
        ("text/html", f'<p title="{SCRIPT.replace("<", "&lt;")}">'),
        ("text/html", '<a href="javascript:x">'),
        ("text/csv", f'a,"{FORMULA}"'),
        ("xl/worksheets/sheet1.xml", "<c><f>1+1</f></c>"),
    ],
)
def test_a_careless_writer_is_noticed(kind, careless):
    assert list(alive_in(careless.encode(), kind, Counter()))
