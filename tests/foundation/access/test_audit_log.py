import ast
import csv
import io
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import get_resolver

from foundation.access import actions, audit, people
from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from tests.elections.factories import Vote
from tests.foundation.access.factories import PASSWORD, make_member

LOG = "/manage/town/audit-log/"
# Each function that takes an action as its third argument, and what it puts in front.
RECORDERS = {"record": "", "record_for_account": "", "announce": "vote."}


def recorded_in(source):
    """Actions spelt out in a call, or in the variable given to it. conftest.py sees the rest."""
    if not any(f"{name}(" in source for name in RECORDERS):
        return
    nodes = list(ast.walk(ast.parse(source)))
    for call in (node for node in nodes if isinstance(node, ast.Call) and len(node.args) > 2):
        prefix = RECORDERS.get(ast.unparse(call.func).rpartition(".")[2])
        if prefix is None:
            continue
        values = [call.args[2]] + [
            node.value
            for node in nodes
            if isinstance(node, ast.Assign)
            and ast.unparse(node.targets[0]) == ast.unparse(call.args[2])
        ]
        for value in values:
            for each in [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]:
                if isinstance(each, ast.Constant) and isinstance(each.value, str):
                    yield prefix + each.value


def rows(client, query=""):
    text = client.get(f"/manage/town/audit-log.csv{query}").getvalue().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))[1:]


def test_every_recorded_action_has_a_sentence():
    assert get_resolver().url_patterns  # Loads what a server loads.
    root = Path(__file__).parents[3]
    packages = {app.partition(".")[0] for app in settings.INSTALLED_APPS}
    files = [file for package in packages for file in (root / package).rglob("*.py")]
    found = {action for file in files for action in recorded_in(file.read_text("utf-8"))}
    assert {"vote.opened", "vote.paused", "second_factor.required"} <= found
    assert found - audit.SENTENCES.keys() == set()


def test_entries_read_as_sentences_in_the_organisations_zone(owner, town, client, monkeypatch):
    client.post("/sign-in/", {"email": owner.email, "password": PASSWORD})
    member = make_member(town)
    with monkeypatch.context() as patch:
        patch.setattr("django.utils.timezone.now", lambda: datetime(2026, 7, 1, 22, 30, tzinfo=UTC))
        people.change_role(member.memberships.get(), owner, Role.POLL_WORKER)
    actions.change_organisation(town, owner, currency="PLN")
    sentences = [
        "Changed the settings: currency from “EUR” to “PLN”.",
        f"Changed the role of {member.email} from Organiser to Poll worker.",
        "Signed in.",
    ]
    assert [row[2] for row in rows(client)] == sentences
    assert rows(client)[1][:2] == ["2026-07-02T00:30:00+02:00", owner.email]
    assert all(text in client.get(LOG).text for text in [*sentences, "2 Jul 2026, 00:30 CEST"])


def test_filters_and_pages_keep_to_the_organisation(
    as_owner, owner, town, django_assert_max_num_queries
):
    vote, member = Vote(town).election, make_member(town)  # Making it logs three entries.
    for actor in [owner] * 60 + [member]:
        audit.record(town, actor, "vote.changed", vote)
    audit.record(town, member, "account.signed_in", member)
    elsewhere = Vote().election
    audit.record(elsewhere.organisation, member, "vote.changed", elsewhere)
    queries = ["", f"?vote={vote.pk}", f"?person={member.pk}", f"?vote={elsewhere.pk}", "?person=x"]
    assert [len(rows(as_owner, query)) for query in queries] == [65, 64, 2, 0, 0]
    with django_assert_max_num_queries(14):
        assert len(as_owner.get(LOG).context["lines"]) == 50
    assert len(as_owner.get(f"{LOG}?vote={vote.pk}&page=2").context["lines"]) == 14


def test_a_name_stays_text_on_the_page_and_in_a_spreadsheet(as_owner, owner, town):
    owner.name = "=1+1 <b>%(x)s"
    owner.save()
    audit.record(town, owner, "account.erased", owner)
    assert rows(as_owner)[0][1] == "'=1+1 <b>%(x)s"
    assert "<b>" not in as_owner.get(LOG).text


def test_an_entry_cannot_be_changed_or_deleted(town):
    entry = audit.record(town, None, "organisation.created", town)
    log = town.audit_entries.all()
    for attempt in (entry.save, entry.delete, log.delete, lambda: log.update(action="")):
        with pytest.raises(TypeError, match="cannot be"):
            attempt()
    assert AuditEntry.objects.get().action == "organisation.created"
