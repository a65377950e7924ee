import itertools
import math
import re
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.access.models import AuditEntry
from foundation.jobs.models import Job
from foundation.messages import InputError
from negotiation.actions import mediating as actions
from negotiation.engine import mediating, pareto, solving
from tests.foundation.access.factories import at_once, make_member, signed_in
from tests.negotiation.factories import BOSS, JOB, WORKER, client_of, make_case, prefer

# By hand: high pay with short leave gives each side 70, and no other product reaches 4,900.
PROPOSAL = {"level0": 2, "level1": 0}
GREEDY = {"level0": 2, "level1": 2}
MIDDLE = {"level0": 1, "level1": 1}


class Table:
    def __init__(self, worker=WORKER, boss=BOSS):
        self.case = make_case(stated=[worker, boss])
        self.ada, self.ben = map(client_of, self.case.parties.all())
        self.url = f"/mediations/{self.case.key}/proposal/"

    def back(self, client, deal, seen):
        return client.post(self.url + "yes/", {"seen": seen}, query_params=deal)

    def read(self, client):
        return client.get(self.url).text

    @property
    def phase(self):
        self.case.refresh_from_db()
        return self.case.phase


def test_a_deal_needs_both_and_a_double_click_counts_once(db):
    table = Table()
    assert "worth 70 points out of 100" in table.read(table.ada)
    for _ in range(2):
        table.back(table.ada, PROPOSAL, 1)
    assert table.phase == "settling"
    assert "Ada has said yes" in table.read(table.ben)
    for _ in range(2):
        table.back(table.ben, PROPOSAL, 1)
    assert table.phase == "agreed"
    table.back(table.ada, GREEDY, 1)
    table.ada.post(table.url + "leave/")
    assert table.phase == "agreed"
    printed = table.ada.get(f"/mediations/{table.case.key}/outcome/").text
    assert "<dt>Pay</dt><dd>High</dd>" in printed
    assert "<dt>Leave</dt><dd>Short</dd>" in printed


def test_an_acceptance_overtaken_by_a_counter_binds_nobody(db):
    table = Table()
    table.back(table.ada, PROPOSAL, 1)
    table.back(table.ada, GREEDY, 1)
    late = table.back(table.ben, PROPOSAL, 1)
    assert (late.status_code, table.phase) == (422, "settling")
    assert "A new offer came in" in late.text
    table.back(table.ben, PROPOSAL, 2)
    assert table.phase == "settling"  # Ada's earlier yes lapsed with her counter.
    table.back(table.ada, MIDDLE, 3)
    table.back(table.ben, MIDDLE, 4)
    assert table.phase == "agreed"
    assert table.case.mediation.on_the_table.outcome == [1, 1]


def test_of_an_acceptance_and_a_counter_at_the_same_moment_just_one_counts(transactional_db):
    for _ in range(4):
        case = make_case(stated=[WORKER, BOSS])
        ada, ben = (type(case).objects.get(pk=case.pk).parties.all()[at] for at in (0, 1))
        actions.back(ada, (2, 0), 1)
        accepted, countered = at_once(
            partial(actions.back, ben, (2, 0), 1), partial(actions.back, ada, (2, 2), 1)
        )
        case.refresh_from_db()
        found = case.phase, case.mediation.on_the_table.outcome, type(accepted), type(countered)
        assert found in [
            ("agreed", [2, 0], type(None), InputError),
            ("settling", [2, 2], actions.OvertakenError, type(None)),
        ]


def test_a_long_search_is_a_job_that_can_be_tried_again(db, monkeypatch):
    Table()
    assert not Job.objects.exists()
    monkeypatch.setattr(actions, "QUICK", 0)
    with monkeypatch.context() as lost:
        lost.setattr(actions, "start_job", lambda *_, **__: None)
        table = Table()
    assert "Try again" in table.read(table.ada)
    table.back(table.ada, GREEDY, 0)
    for _ in range(2):
        table.ada.post(table.url, {"do": "retry"})
    assert "worth 70 points" in table.read(table.ben)
    assert (Job.objects.count(), table.case.mediation.suggestions.count()) == (1, 1)


def test_with_too_many_deals_to_search_they_are_told_and_can_still_agree(db, monkeypatch):
    monkeypatch.setattr(pareto, "MAX_BYTES_ADDED", 0)
    table = Table()
    assert "too many possible deals" in table.read(table.ada)
    table.back(table.ada, MIDDLE, 0)
    table.back(table.ben, MIDDLE, 1)
    assert "You have a deal" in table.read(table.ada)


def test_no_sentence_compares_two_numbers_that_print_alike():
    mine = prefer([1, 99], [0, 99, 100], [0, 50, 100], reservation="0.99995")
    assert "just enough" in str(mediating.worth(mine, (2, 2))[1])
    assert "just under" in str(mediating.worth(mine, (1, 2))[1])
    assert "nearly all of its 1 points" in str(mediating.trade_offs(JOB, mine, (1, 2))[1])
    assert "slightly worse" in str(mediating.why_not(mine, (2, 1), (1, 1))[0])
    assert "slightly better" in str(mediating.why_not(mine, (1, 1), (2, 1))[0])


def test_the_reasons_write_decimals_as_the_reader_does(db):
    table = Table(worker=prefer([70, 30], [0, 50, 100], [25, 50, 100]))
    assert "77.5 points" in table.read(table.ada)
    polish = table.ada.get(table.url, headers={"accept-language": "pl"}).text
    assert ("77,5 pkt" in polish, "77.5 pkt" in polish) == (True, False)


def test_questions_are_private_and_few(db, monkeypatch):
    monkeypatch.setattr(actions, "MOST_QUESTIONS", 1)
    table = Table()
    for _ in range(2):
        page = table.ada.post(table.url, GREEDY, follow=True).text
    assert "100 points instead of 70" in page
    assert "at least 30% of what they gain" in page
    assert "instead of" not in table.read(table.ben)
    refused = table.ada.post(table.url, MIDDLE)
    assert "asked all 1 of your questions" in refused.text
    assert refused.text.count('<option value="1" selected>') == 2
    assert table.ada.post(table.url, {"level0": 7, "level1": 0}).status_code == 422


def test_with_no_acceptable_deal_they_are_told_and_can_offer_or_leave(db):
    table = Table(
        prefer(WORKER.weights, *WORKER.curves, reservation="0.9"),
        prefer(BOSS.weights, *BOSS.curves, reservation="0.9"),
    )
    assert "less than that person said they would accept" in table.read(table.ada)
    table.back(table.ada, GREEDY, 0)
    assert "Take care: that is less than the 90" in table.read(table.ben)
    table.ben.post(table.url + "leave/")
    assert "Ben walked away" in table.read(table.ada)
    table.back(table.ben, GREEDY, 1)
    assert table.phase == "ended"


def test_a_tie_is_told(db):
    tied = Table(prefer([1, 0], [0, 1, 2], [1, 1, 1]), prefer([1, 0], [2, 1, 0], [1, 1, 1]))
    plain = Table()
    assert "just as fair" in tied.read(tied.ada)
    assert "just as fair" not in plain.read(plain.ada)


def test_nothing_that_one_side_sees_depends_on_the_others_numbers_until_both_share(db):
    table = Table()
    case, ben = table.case, table.case.parties.last()
    organiser = signed_in(make_member(case.organisation))
    other = prefer([21, 79], [100, 43, 7], [100, 31, 0], reservation="0.1")
    assert solving.solve(WORKER, other).point.outcome == (2, 0)
    own, staff = case.get_absolute_url(), f"/manage/{case.organisation.slug}/mediations/{case.key}/"
    mine = ["", "private/", "profile.xml", "outcome/", "proposal/yes/?level0=1&level1=1"]

    def seen(preferences):
        ben.stated = preferences.to_json()
        ben.save()
        pages = [table.ada.get(own + path, follow=True).text for path in mine]
        pages += [organiser.get(staff + path).text for path in ("", "record.json", "domain.xml")]
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", page) for page in pages]

    table.ada.post(table.url, GREEDY)
    table.back(table.ben, MIDDLE, 1)
    assert seen(BOSS) == seen(other)
    table.back(table.ada, MIDDLE, 2)
    table.ada.post(table.url + "share/", {"agrees": "yes"})
    assert seen(BOSS) == seen(other)
    table.ben.post(table.url + "share/", {"agrees": "yes"})
    assert seen(BOSS) != seen(other)
    assert {
        key
        for entry in AuditEntry.objects.filter(action__startswith="case.")
        for key in entry.details
    } == {"ready", "invited"}


curves = st.lists(st.integers(0, 9), min_size=3, max_size=3).filter(any)
people = st.builds(
    prefer,
    st.lists(st.integers(0, 9), min_size=2, max_size=2).filter(any),
    curves,
    curves,
    reservation=st.sampled_from(["0", "0.3"]),
)


@pytest.mark.parametrize("rule", mediating.RULES)
@settings(max_examples=40)
@given(mine=people, theirs=people)
def test_what_is_said_of_the_other_side_is_true_of_every_deal(rule, mine, theirs):
    point = solving.solve(mine, theirs, rule).point
    if point is None:
        return
    proposal = point.outcome
    for deal in itertools.product(range(3), repeat=2):
        said = " ".join(map(str, mediating.why_not(mine, proposal, deal, rule)))
        loss = theirs.utility(proposal) - theirs.utility(deal)
        gain = mine.utility(deal) - mine.utility(proposal)
        assert ("worse for the other side" in said) == (gain > 0)
        assert loss > 0 or gain <= 0
        assert loss >= 0 or "no better for the other side" not in said
        if share := re.search(r"at least (\d+)%", said):
            assert loss >= Fraction(int(share[1]), 100) * (
                theirs.utility(proposal) - theirs.reservation
            )
        if "as many points" in said:
            assert loss >= gain or theirs.utility(deal) <= theirs.reservation
    parts = mediating.parts(JOB, mine, proposal)
    assert math.isclose(sum(part.got for part in parts), mine.utility(proposal))
