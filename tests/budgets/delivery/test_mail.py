from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from budgets import outbox
from budgets.actions import following
from budgets.actions.delivering import post_update
from budgets.models import Follower, Notice, Proposal
from budgets.notices import tell_author
from foundation import mail
from tests.budgets.delivery.year import make_project, stop_path, update_form
from tests.budgets.factories import make_process, make_proposal
from tests.elections.voters.town import Town, by_code, codes_in, is_ballot

pytestmark = pytest.mark.django_db

ONE_CLICK = {"List-Unsubscribe": "One-Click"}


def tell(proposal, step="admitted", **details):
    with transaction.atomic():
        tell_author(proposal, step, **details)


def one_click(message):
    """As a mail program does it: no cookie and no form token."""
    return Client(enforce_csrf_checks=True).post(stop_path(message), ONE_CLICK)


def test_an_author_is_told_until_they_stop_it(client, smtp_server):
    proposal = make_proposal(make_process())
    tell(proposal, reason="Well liked.", cost=Fraction(2501, 2))
    [message] = smtp_server.messages
    stop = stop_path(message)
    assert all(part in message.get_content() for part in ("Well liked.", "€1,250.50", stop))
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "=?" not in dict(message.raw_items())["List-Unsubscribe"]

    assert client.get(stop).status_code == 200
    assert client.post(stop[:-2] + "_/").status_code == 404
    tell(proposal, "costed")
    assert one_click(message).status_code == 200
    tell(proposal, "rejected")
    assert len(smtp_server.messages) == 2
    client.post(stop, {"start": ""})
    tell(proposal, "reopened")
    assert len(smtp_server.messages) == 3
    assert not Notice.objects.exists()


def test_a_change_that_is_undone_tells_nobody_and_a_repeat_tells_once(smtp_server):
    proposal = make_proposal(make_process())
    with transaction.atomic():
        tell_author(proposal, "rejected")
        transaction.set_rollback(True)
    with transaction.atomic():
        tell_author(proposal, "admitted")
        tell_author(proposal, "admitted")
    assert [one["Subject"] for one in smtp_server.messages] == [
        "Your proposal is admitted to the vote (no. 1)"
    ]


def test_mail_waits_for_a_server_that_is_down_and_omits_text_hidden_since(smtp_server, monkeypatch):
    def fail(*_message, **_options):
        raise mail.MailError("The mail server did not answer.")

    proposal = make_proposal(make_process(), title="Rude words")
    with monkeypatch.context() as down:
        down.setattr(mail.Connection, "send", fail)
        tell(proposal)
    Proposal.objects.update(is_hidden=True)
    assert Notice.objects.update(due_at=timezone.now() - timedelta(hours=1))
    for _run in range(2):
        with transaction.atomic():
            outbox.send_overdue()
    [message] = smtp_server.messages
    assert "Rude" not in message["Subject"] + message.get_content()


def test_a_killed_worker_loses_no_message_and_a_live_one_is_not_doubled(smtp_server, monkeypatch):
    class Killed(BaseException):
        pass

    def die(*_message, **_options):
        raise Killed

    proposal = make_proposal(make_process())
    key = Notice.objects.create(citizen=proposal.author, proposal=proposal, step="rejected").pk
    with monkeypatch.context() as dying:
        dying.setattr(mail.Connection, "send", die)
        with pytest.raises(Killed):
            outbox.send_notices.call(key, key)
    outbox.send_notices.call(key, key)
    tell(proposal, "admitted")
    assert not smtp_server.messages
    later = timezone.now() + timedelta(minutes=16)
    monkeypatch.setattr(timezone, "now", lambda: later)
    with transaction.atomic():
        outbox.send_overdue()
    assert ["not admitted" in one["Subject"] for one in smtp_server.messages] == [True, False]


def test_a_year_that_is_not_public_mails_no_news(client, smtp_server):
    project = make_project(make_process(is_public=False))
    follower = project.followers.create(email="a@example.org", is_confirmed=True)
    post_update(project, None, **update_form(project, text="Not for the public yet"))
    following.ask_to_follow(project, "b@example.org")
    assert not smtp_server.messages
    assert "Pond" not in client.get(reverse("budgets:confirm_following", args=[follower.key])).text


def test_older_news_that_still_waits_goes_first(smtp_server):
    proposal = make_proposal(make_process())
    Notice.objects.create(citizen=proposal.author, proposal=proposal, step="rejected")
    tell(proposal, "admitted")
    assert ["not admitted" in one["Subject"] for one in smtp_server.messages] == [True, False]


def test_a_refused_address_holds_up_nobody_else(smtp_server):
    project = make_project()
    for name in "ab":
        project.followers.create(email=f"{name}@example.org", is_confirmed=True)
    smtp_server.refused = {"a@example.org"}
    post_update(project, None, **update_form(project, text="Digging"))
    assert smtp_server.recipients == ["b@example.org"]
    assert not Notice.objects.exists()


def test_following_needs_confirming_and_ends_with_one_click(client, smtp_server):
    project = make_project()
    for email in ("Ola@Example.org", "ola@example.org"):
        client.post(project.get_absolute_url(), {"email": email})
    link = smtp_server.link()
    assert client.get(link).status_code == 200
    post_update(project, None, **update_form(project, text="Too early"))
    assert smtp_server.recipients == ["ola@example.org"]

    client.post(link)
    post_update(project, None, **update_form(project, progress="built", spent=Fraction(90)))
    news = smtp_server.messages[1]
    assert "Status: Built" in news.get_content()
    assert "€90" in news.get_content()
    assert client.get(stop_path(news)).status_code == 200
    assert Follower.objects.exists()
    assert [one_click(news).status_code for _twice in range(2)] == [200, 200]
    assert not Follower.objects.exists()


def test_followers_are_exported_erased_and_expired():
    building = make_project()
    organisation, long_ago = building.process.organisation, timezone.now() - timedelta(days=400)
    built, elsewhere = make_project(building.process, title="Swing"), make_project()
    post_update(built, None, key="k", day=long_ago.date(), progress="built")
    for project in (building, built, elsewhere):
        project.followers.create(email="a@example.org", is_confirmed=True, asked_at=long_ago)
    building.followers.create(email="unsure@example.org", asked_at=long_ago)
    following.forget_unconfirmed()
    assert following.HOLDING.sweep(organisation, timezone.now() - timedelta(days=90)) == 1
    held = following.HOLDING.export(organisation, "a@example.org")
    assert [record["Project"] for record in held] == ["Pond"]
    following.HOLDING.erase(organisation, "a@example.org")
    assert Follower.objects.get().project == elsewhere


def test_a_voter_can_stop_reminders_and_still_vote(smtp_server):
    town = Town(codes=False, links=True).enrol().open()
    town.mail()
    assert one_click(smtp_server.messages[1]).status_code == 200
    town.mail("reminders")
    assert smtp_server.recipients[3:] == ["zaneta@example.org", "olga@example.org"]
    assert is_ballot(by_code(*codes_in(smtp_server.link(1))))
