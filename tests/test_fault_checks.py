"""The checks behind docs/faults.md must notice damage, and forgive only what a restore undoes."""

import pytest
from django.utils import timezone

from benchmarks.faults import controls
from benchmarks.faults.ledger import ANSWER, MESSAGE, Ledger, Record, Span
from benchmarks.faults.town import found_town
from deliberation.actions.chat import say
from deliberation.models import Seat
from elections.actions.casting import cast_ballot
from elections.receipts import new_receipt
from tests.foundation.access.factories import make_member, make_organisation

pytestmark = pytest.mark.django_db


def test_the_checks_pass_sound_data_and_notice_each_kind_of_damage():
    make_member(make_organisation())
    town, ledger, span = found_town(voters=2), Ledger(), Span(0, 1)
    voter, receipt = town.vote.voters.get(name="Resident 1"), new_receipt()
    cast_ballot(voter, receipt, {str(town.vote.contests.get().pk): {"7": 1}})
    ledger.note_ballot(1, receipt, ("7",), span)
    say(Seat.objects.get(participant__name="Person 0-1"), "Hello", "key")
    ledger.acknowledged[Record(MESSAGE, "Person 0-1", "Hello")] = span
    person = town.study.participants.create(version=town.study.live_version(), mode="real")
    person.pages.create(page="page0", values={"said0": "Yes"}, done_at=timezone.now())
    ledger.acknowledged[Record(ANSWER, "page0", "Yes")] = span
    assert ledger.faults() == []
    assert controls.unnoticed(ledger) == []
    assert ledger.faults() == []


@pytest.mark.parametrize(
    ("span", "is_forgiven"),
    [((1, 9), False), ((9, 11), True), ((21, 29), True), ((39, 41), True), ((41, 42), False)],
)
def test_a_restore_excuses_only_a_loss_from_between_it_and_its_backup(span, is_forgiven):
    ledger = Ledger({Record(MESSAGE, "Ann", "Hello"): Span(*span)})
    assert ledger.rewind(backup=Span(10, 20), restore=Span(30, 40)) == is_forgiven
    assert ledger.faults() == ([] if is_forgiven else ["message lost: 1"])
