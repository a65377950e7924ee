import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from foundation import personal_data
from foundation.access import audit, erasing, people
from foundation.access.models import AuditEntry, Membership, User
from foundation.access.permissions import Role
from foundation.database import forget_history
from foundation.messages import InputError
from foundation.personal_data import actions
from foundation.personal_data.models import DataLink
from tests.foundation.access.factories import (
    PASSWORD,
    give_second_factor,
    make_member,
    make_organisation,
    signed_in,
)

ANN = "ann@example.org"
ON_BEHALF = "/manage/town/personal-data/"


@pytest.fixture
def register():
    usual = dict(personal_data.HOLDINGS)
    yield lambda name, **parts: personal_data.register(name, personal_data.Holding(**parts))
    personal_data.HOLDINGS.clear()
    personal_data.HOLDINGS.update(usual)


@pytest.fixture
def cards(register, town):
    """A made-up app that holds library cards in two organisations."""
    held = {(town, ANN): "Card 1", (make_organisation(slug="other"), ANN): "Card 2"}
    register(
        "cards",
        title="Cards",
        export=lambda *key: [{"Card": held[key]}] if key in held else [],
        erase=lambda *key: held.pop(key, None),
    )
    return held


def ask(email):
    return Client().post("/your-data/town/", {"email": email}, follow=True)


def test_asking_tells_nobody_else_whether_anything_is_held(cards, smtp_server):
    assert ask("Ann@Example.org").text == ask("nobody@example.org").text
    assert smtp_server.recipients == [ANN] == list(DataLink.objects.values_list("email", flat=True))


def test_a_link_opens_harmlessly_then_downloads_and_erases_here_only(cards, smtp_server, client):
    ask(ANN)
    link = smtp_server.link()
    assert client.get(link + "?erase").status_code == 200
    assert client.get(link.replace("/town/", "/other/")).status_code == 404
    assert client.post(link, {"download": ""}).json()["Cards"] == [{"Card": "Card 1"}]
    client.post(link, {"erase": ""})
    assert list(cards.values()) == ["Card 2"]
    assert client.get(link).status_code == 404
    assert [entry.action for entry in AuditEntry.objects.all()] == [
        "data.erased",
        "data.downloaded",
    ]
    assert ANN not in str(list(AuditEntry.objects.values()))


def test_an_old_link_stops_working_and_its_address_is_forgotten(cards, smtp_server, client):
    ask(ANN)
    DataLink.objects.update(expires_at=timezone.now())
    assert client.post(smtp_server.link(), {"download": ""}).status_code == 404
    actions.sweep()
    assert not DataLink.objects.exists()


def test_a_mailbox_alone_erases_no_account_and_says_so(owner, smtp_server, client):
    ask(owner.email)
    assert "apart from" in client.post(smtp_server.link(), {"erase": ""}, follow=True).text
    assert Membership.objects.get().user.email == owner.email


def test_a_refusal_by_one_app_undoes_the_whole_erasure(register, as_owner, owner, town):
    def refuse(*_):
        raise InputError("Not during the count.")

    register("stubborn", title="Stubborn", export=lambda *_: [], erase=refuse)
    people.invite(town, owner, ANN, Role.OBSERVER)
    assert "Not during the count." in as_owner.post(ON_BEHALF, {"email": ANN, "erase": ""}).text
    assert town.invitations.exists()


def test_an_owner_acts_on_behalf_but_not_on_an_account_shared_elsewhere(as_owner, town, cards):
    ours, shared = make_member(town), make_member(town)
    Membership.objects.create(user=shared, organisation=make_organisation(), role=Role.OBSERVER)
    loner = User.objects.create_user("loner@example.org")
    assert "Card 1" in as_owner.post(ON_BEHALF, {"email": ANN, "download": ""}).text
    for email in (ANN, ours.email, shared.email, loner.email):
        as_owner.post(ON_BEHALF, {"email": email, "erase": ""})
    assert list(cards.values()) == ["Card 2"]
    assert list(User.objects.filter(is_erased=True)) == [ours]


def test_staff_download_and_erase_their_account_and_the_log_stays_readable(as_owner, owner, town):
    member = make_member(town)
    give_second_factor(member)
    people.change_role(member.memberships.get(), owner, Role.OBSERVER)
    client = signed_in(member)
    copy = client.get("/account/download/").text
    assert "from Organiser to Observer" in copy
    assert member.totp_key not in copy
    assert client.post("/account/erase/", {"current_password": "wrong"}).status_code == 422
    client.post("/account/erase/", {"current_password": PASSWORD})
    assert client.get("/account/").status_code == 302
    assert member.email not in str([*User.objects.values(), *AuditEntry.objects.values()])
    log = as_owner.get("/manage/town/audit-log/").text
    assert f"Changed the role of A former member (no. {member.pk}) from" in log


def test_an_account_is_erased_after_a_year_unused_and_outside_every_organisation(owner):
    old, recent = (User.objects.create_user(f"{name}@example.org") for name in ("old", "recent"))
    User.objects.update(last_login=timezone.now() - timedelta(days=366))
    User.objects.filter(pk=recent.pk).update(last_login=timezone.now() - timedelta(days=364))
    erasing.erase_unused_accounts()
    assert list(User.objects.filter(is_erased=True)) == [old]


def test_the_sweep_uses_each_organisations_period_and_outlives_a_fault(register, town):
    brief, ages = make_organisation(retention_days=30), {}

    def sweep(organisation, before):
        ages[organisation] = (timezone.now() - before).days
        return 2 if organisation == brief else 0

    register("faulty", title="", export=list, erase=list, sweep=lambda *_: 1 / 0)
    register("sound", title="", export=list, erase=list, sweep=sweep)
    actions.sweep()
    assert ages == {town: 180, brief: 30}
    assert [line.what for line in audit.lines(brief, AuditEntry.objects.all())] == [
        "Erased personal data that was past its time: 2."
    ]


def test_a_sweep_is_in_no_transaction_that_would_keep_voters_waiting(transactional_db, register):
    seen = []
    make_organisation()
    register(
        "big",
        title="",
        export=list,
        erase=list,
        sweep=lambda *_: seen.append(connection.in_atomic_block),
    )
    actions.sweep()
    assert seen == [False]


@pytest.mark.sqlite_only
def test_a_deleted_address_leaves_the_disk_once_history_is_forgotten(transactional_db):
    def is_on_disk():
        name = connection.settings_dict["NAME"]
        # In another process: closing a file here would drop SQLite's locks on it.
        files = [name, *filter(Path.exists, [Path(f"{name}-wal")])]
        return subprocess.run(["grep", "-q", "lingering@", *files]).returncode == 0

    User.objects.create_user("lingering@example.org").delete()
    assert is_on_disk()
    with transaction.atomic():
        forget_history()
    assert not is_on_disk()
