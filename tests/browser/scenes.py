"""Visits through Django's test client, whose pages every_page.py then checks in a browser."""

import errno
import re
from contextlib import contextmanager
from importlib import import_module

import pytest
from asgiref.sync import async_to_sync
from django.core.handlers.base import BaseHandler
from django.test import Client
from django.test.signals import template_rendered

from cmas_site.errors import with_outage_page
from foundation.access.permissions import Role
from studies import ready_made
from studies.bots.running import send_bots
from tests.elections.ballots.city import City
from tests.elections.factories import Booth, Vote, hidden, receipt_on
from tests.foundation.access.factories import make_member, make_organisation
from tests.hostile.awkward import ROOT
from tests.hostile.pages import forms_and_links
from tests.hostile.site import ALL_PARTS, Visitor, address_of, take_part
from tests.studies.factories import Trial
from tests.studies.questions import examples
from tests.studies.taking.people import Person
from tests.url_walk import ANYONE


class Album:
    """Keeps one whole page for each status and set of templates."""

    def __init__(self):
        self.pages = {}

    @contextmanager
    def watching(self):
        templates, get_response = set(), BaseHandler.get_response

        def note(template, **_):
            templates.add(template.name)

        def watched(handler, request):
            templates.clear()
            response = get_response(handler, request)
            if not response.streaming and response.content.lstrip()[:9].lower() == b"<!doctype":
                name = request.resolver_match.view_name if request.resolver_match else request.path
                look = (response.status_code, frozenset(templates) or name)
                self.pages.setdefault(look, (f"{name} {response.status_code}", response.text))
            return response

        template_rendered.connect(note)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(BaseHandler, "get_response", watched)
            yield
        template_rendered.disconnect(note)

    def add(self, name, html):
        self.pages[name] = (name, html)


def _declared():
    town = make_organisation()
    modules = (import_module(f"tests.{part}.urls") for part in ALL_PARTS)
    return town, [url for module in modules for url in module.declare(town)]


def _open(visitor, url):
    answer = getattr(visitor.client, url.method)(address_of(url), url.data)
    goes_on = answer.get("Location", "").startswith("/")
    return visitor.open(answer["Location"]) if goes_on else answer


def _try_forms(visitor, page):
    """Each button, with the form as it came and with it filled in. Nothing is kept."""
    for form in forms_and_links(page)[0]:
        hidden_only = {n: v for n, v in form.values.items() if form.kinds[n] == "hidden"}
        for button in form.buttons or [{}]:
            if "language" in button:
                continue
            for values in (hidden_only, form.values):
                with visitor.undone():
                    answer = getattr(visitor.client, form.method)(form.action, values | button)
                    if answer.get("Location", "").startswith("/"):
                        visitor.open(answer["Location"])


def strangers_and_owners(album):
    town, urls = _declared()
    stranger, staff = Visitor(Client()), Visitor(Client())
    staff.client.force_login(owner := make_member(town, Role.OWNER))
    for study in town.studies.all():
        study.team.add(owner)
    with album.watching():
        for url in sorted(urls, key=lambda url: url.who != ANYONE):
            visitor = stranger if url.who == ANYONE else staff
            with visitor.undone():
                _open(visitor, url)


def invited_people(album):
    """A party, a series' member, a guest, an occupant, a discussant and a proposal's author."""
    public = [url for url in _declared()[1] if url.who == ANYONE]
    visitor = Visitor(Client())

    def size_of(url):
        with visitor.undone():
            return len(_open(visitor, url).getvalue())

    without_a_pass = list(map(size_of, public))
    with pytest.MonkeyPatch.context() as patch:
        take_part(patch)
        theirs = [u for u, size in zip(public, without_a_pass, strict=True) if size_of(u) != size]
        with album.watching():
            for url in theirs:
                with visitor.undone():
                    _try_forms(visitor, _open(visitor, url))


def voters(album):
    vote, city = Vote().open(), City().open()
    with album.watching():
        for booth in (Booth(city), Booth(vote)):
            _try_forms(Visitor(booth.client), booth.page)
        receipt = receipt_on(booth.send("Pool"))
        again = booth.client.post("/vote/", {"code": booth.code}, follow=True)
        _try_forms(Visitor(booth.client), again)
        second = booth.client.post(vote.url("replace"), {"receipt": receipt}, follow=True)
        booth.signed_pass = hidden(second, "pass")
        album.add("a ballot that replaces another", second.text)
        album.add("its receipt", booth.send("Pool").text)
        late = Booth(vote)
        vote.close()
        late.send("Pool")


def participants(album):
    """Bots take each ready-made study. A person then gets every kind of question wrong."""
    for seed, name in enumerate(ready_made.names()):
        design = ready_made.load(name).model_dump(mode="json")
        design["bots"]["dropout"] = 0
        trial = Trial(*design.pop("steps"), **design)
        with album.watching():
            send_bots(trial.version, 2, seed)
    questions = [examples.asked(kind, kind, can_decline=True) for kind in examples.KINDS]
    with album.watching():
        person = Person(Trial(examples.page(*questions)))
        person.send()
        visitor = Visitor(person.client)
        _try_forms(visitor, visitor.open(person.trial.url("withdraw")))


def outages(album):
    booth = Booth(vote := Vote().open())
    booth.client.raise_request_exception = False
    booth.client.handler.enforce_csrf_checks = True
    token = {"csrfmiddlewaretoken": hidden(booth.page, "csrfmiddlewaretoken")}
    full = OSError(errno.ENOSPC, "No space left on device")

    def fail_with(error):
        def fail(*_):
            raise error

        return fail

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("elections.views.voting.public_election", fail_with(full))
        album.add("503, reading", booth.client.get(vote.url("ballot")).text)
        album.add("503, with the form kept", kept := booth.send("Pool", **token).text)
        patch.setattr("elections.views.voting.public_election", fail_with(ValueError()))
        album.add("500", booth.client.get(vote.url("ballot")).text)
    assert "Send it again" in kept
    album.add("403, an old form", booth.send("Pool").text)

    async def send(event):
        if event.get("body"):
            album.add("503, no room for an upload", event["body"].decode())

    upload = {"type": "http", "method": "POST", "path": "/", "headers": []}
    async_to_sync(with_outage_page(fail_with(full)))(upload, None, send)
    nginx = (ROOT / "deploy/nginx/cmas.conf").read_text()
    album.add("503, from nginx", re.search(r"return 503 '(.*?)';", nginx, re.DOTALL)[1])


SCENES = [strangers_and_owners, invited_people, voters, participants, outages]
