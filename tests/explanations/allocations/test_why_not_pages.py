import html
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from allocations.actions import erasing, publishing
from allocations.actions.locking import facts_changed
from allocations.engine.kinds import KINDS
from allocations.personal_data import record_of
from explanations.allocations import actions
from explanations.allocations.models import Inquiry
from foundation.jobs import actions as jobs
from foundation.jobs.models import Job
from tests.allocations.factories import client_of, make_allocation
from tests.foundation.access.factories import make_member, signed_in

pytestmark = pytest.mark.django_db

POINTING = {"Sec-Fetch-Site": "same-origin"}


class Party:
    """The example's best plan seats Ada, Ben and Cleo together, for 28 in all."""

    def __init__(self, kind="seating"):
        self.allocation = make_allocation(kind=kind)

    def person(self, name):
        return self.allocation.people.get(name=name)

    def link(self, query, number=1):
        return reverse("why_not:ask", args=[self.allocation.key, number]) + "?" + query

    def get(self, name, address, headers=POINTING):
        return text(client_of(self.person(name)).get(address, headers=headers, follow=True))

    def ask(self, name="Ada", query="guest=Ada&other=Dev", number=1):
        return self.get(name, self.link(query, number))

    def organise(self, page, *more, **posted):
        organisation = self.allocation.organisation
        client = signed_in(make_member(organisation))
        address = reverse(f"why_not:{page}", args=[organisation.slug, self.allocation.key, *more])
        sent = client.post(address, posted, follow=True) if posted else client.get(address)
        self.allocation.refresh_from_db()
        return text(sent)


def text(response):
    return html.unescape(response.content.decode())


@pytest.mark.parametrize("kind", KINDS)
def test_pointing_at_the_plan_is_answered(kind):
    party = Party(kind)
    plan = party.get("Ben", party.allocation.get_absolute_url())
    page = party.get("Ben", re.search(r'href="([^"]*/why-not/ask/[^"]*)"', plan)[1])
    inquiry = Inquiry.objects.get()
    assert inquiry.answer.proved
    assert f"<h2>{inquiry.wording}</h2>" in page
    assert re.search("<h3>That (is|was) ", page)


def test_numbers_follow_their_owners_present_choice():
    party = Party()
    page = party.ask()
    assert "would fall by 7, from 28 to 21" in page
    assert "sitting with Dev (5)" in page
    assert "−12" in page
    assert "sitting with Cleo (6)" not in page
    party.allocation.people.filter(name="Ben").update(shares_numbers=True)
    assert "sitting with Cleo (6)" in party.ask()
    address = Inquiry.objects.get().get_absolute_url()
    assert "sitting with" not in party.get("Ada", address + "?detail=short")
    assert client_of(party.person("Ben")).get(address).status_code == 404
    assert "sitting with Eli (7)" in party.organise("review", Inquiry.objects.get().pk)


def test_taking_over_a_name_does_not_bring_its_numbers():
    party = Party()
    people = party.allocation.people
    people.filter(name="Ada").update(name="Adah", former_names=["Ada"])
    people.create(name="Ada")
    assert "only about your own part" in party.ask()


@pytest.mark.parametrize(
    "headers", [{}, {"Sec-Fetch-Site": "cross-site"}, POINTING | {"Sec-Purpose": "prefetch"}]
)
def test_only_the_person_themselves_asks(headers):
    party = Party()
    link = party.link("guest=Ada&other=Dev")
    assert ">Ask</button>" in party.get("Ada", link, headers)
    assert not Inquiry.objects.exists()
    assert client_of(party.person("Ada")).post(link).url == Inquiry.objects.get().get_absolute_url()


def test_bad_questions_are_refused_with_the_cause():
    party = Party()
    assert "only about your own part" in party.ask("Ben")
    assert "unknown other: “Zed”" in party.ask(query="guest=Ada&other=Zed")
    assert "The plan has changed" in party.ask(number=7)
    assert not Inquiry.objects.exists()


def test_only_new_questions_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(actions, "NEW_QUESTIONS", replace(actions.NEW_QUESTIONS, attempts=1))
    party = Party()
    assert "fall by 7" in party.ask()
    assert "fall by 7" in party.ask()
    assert "Ask again later" in party.ask(query="guest=Ada&other=Eli")


def test_a_large_problem_waits_for_a_job_and_a_failed_one_can_be_tried_again(monkeypatch):
    party = Party()
    monkeypatch.setattr(actions, "SMALL", 0)
    with monkeypatch.context() as no_worker:
        no_worker.setattr(
            actions, "start_job", lambda organisation, *_, **__: organisation.jobs.create()
        )
        assert "data-job" in party.ask()
        party.ask(query="guest=Ada&other=Eli")
        assert "still working" in party.ask(query="guest=Ada&other=Fay")
    first = Inquiry.objects.last()
    assert '"finished": false' in party.get("Ada", first.get_absolute_url() + "progress/")
    Job.objects.update(state=Job.State.FAILED)
    assert "Try again" in party.get("Ada", first.get_absolute_url())
    assert "fall by 7" in party.ask()
    assert Inquiry.objects.last().job.queue == jobs.Queue.PLANS


def test_adopting_publishes_once_and_makes_other_answers_stale():
    party = Party()
    party.ask()
    party.ask("Ben", "guest=Ben&other=Dev")
    bens, adas = Inquiry.objects.all()
    for _click in range(2):
        party.organise("adopt", adas.pk, aim="changes")
    shown = party.allocation.published
    assert (shown.number, shown.plan.value, shown.plan.proved) == (2, 21, False)
    assert "Another plan has been published" in party.organise("adopt", bens.pk, aim="quality")
    assert not Inquiry.objects.get(pk=bens.pk).is_granted
    assert "about the earlier plan" in party.get("Ben", bens.get_absolute_url())
    assert "Granted" in party.organise("questions")
    for name, inquiry, tag in ("Ada", adas, "Granted"), ("Ben", bens, "Earlier plan"):
        own = party.get(name, party.allocation.get_absolute_url())
        assert re.findall(r'/why-not/(\d+)/">.*?>([\w ]+)</span>', own) == [(str(inquiry.pk), tag)]

    assert "better for the group" in party.ask("Cleo", "guest=Cleo&other=Ada", number=2)
    warned = party.organise("review", Inquiry.objects.first().pk)
    assert "<li>Why does Ada not sit with Dev?</li>" in warned


def test_an_answer_to_changed_facts_or_with_no_plan_is_not_adopted():
    party = Party()
    party.ask()
    assert "That is impossible" in party.ask("Ben", "guest=Ben&other=Eli")
    bens, adas = Inquiry.objects.all()
    assert "no other plan" in party.organise("adopt", bens.pk, aim="quality")
    facts_changed(party.allocation)
    assert "have changed" in party.organise("adopt", adas.pk, aim="quality")
    assert party.allocation.published.number == 1


def test_questions_are_exported_hidden_with_the_plan_and_erased_with_anybody_in_them():
    party = Party()
    party.ask()
    assert record_of(party.person("Ada"))["Questions asked"] == ["Why does Ada not sit with Dev?"]
    publishing.withdraw(party.allocation, None)
    assert "no longer shown" in party.get("Ada", Inquiry.objects.get().get_absolute_url())
    erasing.erase(party.person("Dev"))
    assert not Inquiry.objects.exists()
