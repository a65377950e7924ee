"""Forms are filled in while a vote is a draft, and sent after it has opened."""

from html.parser import HTMLParser

import pytest

from elections.models import Election, WaysIn
from elections.rehearsals import digest_of, settings_of
from tests.elections.lifecycle.walking import addresses, with_jobs
from tests.walker import Walker, any_writes, undone

pytestmark = pytest.mark.django_db


class Meddler(HTMLParser):
    """Fills in every form on a page, with each text and number changed."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.forms, self.select = address, [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append((given.get("action") or self.address, {}))
        if not self.forms:
            return
        data, name, value = self.forms[-1][1], given.get("name"), given.get("value") or ""
        kind = given.get("type", "text")
        if tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in data):
            data[self.select] = value
        elif tag != "input" or not name:
            return
        elif kind == "hidden" or (kind == "radio" and "checked" in given):
            data[name] = value
        elif kind == "checkbox" and "checked" not in given:
            data[name] = value or "on"
        elif kind == "number" or given.get("inputmode") == "decimal":
            data[name] = int(value) + 1 if value.isdigit() else "3" if name == "cost" else ""
        elif kind == "text":
            data[name] = f"{value}x"


def forms_that_change(vote, forms):
    def state():
        votes = Election.objects.filter(pk=vote.election.pk)
        return [(digest_of(election), settings_of(WaysIn.of(election))) for election in votes]

    staff, before, changed = Walker(vote.organiser), state(), set()
    for name, action, data in forms:
        with undone() as statements:
            with with_jobs():
                staff.post(action, data)
            if any_writes(statements) and state() != before:
                changed.add(name.removeprefix("elections:"))
    return changed


def test_no_setting_up_form_changes_a_vote_that_has_opened(vote):
    staff, forms = Walker(vote.organiser), []
    for name, address in addresses(vote.election):
        if address.startswith(vote.manage("checklist")):
            page = Meddler(address, staff.get(address).getvalue().decode(errors="replace"))
            forms += [(name, *form) for form in page.forms if form[0].startswith("/manage/")]
            forms.append((name, address, {}))
    forms = [form for form in forms if form[0] != "elections:close"]
    control = {"details", "rules", "options", "option", "delete_option", "delete"}
    assert forms_that_change(vote, forms) >= control | {"secrecy_choices"}
    assert forms_that_change(vote.open(), forms) == set()
    assert forms_that_change(vote.set(phase="paused"), forms) == set()
