from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor

from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from studies import analysing, datasets
from studies.actions.ending import end, withdraw
from studies.actions.expiring import expire_answers
from studies.definition.recruiting import Payment
from studies.definition.variables import DECLINED
from tests.studies.recruiting.arrivals import Arrival, recruiting

PAY = {
    "currency": "gbp",
    "base": "2.50",
    "screened_out": "0.15",
    "dropped": "0.40",
    "bonuses": [{"amount": "0.015", "per": "age"}],
}


def download(staff, trial, number, name):
    return staff.get(trial.manage("payment_file", number, name)).getvalue().decode("utf-8-sig")


@settings(max_examples=40)
@given(st.integers(0, 99_999), st.integers(-50, 5000))
def test_a_bonus_is_exact_to_the_cent_with_halves_rounded_up(thousandths, tenths):
    payment = Payment(bonuses=[{"amount": Decimal(thousandths) / 1000, "per": "points"}])
    cents = floor(Fraction(thousandths * max(tenths, 0), 100) + Fraction(1, 2))
    assert payment.bonus("completed", {"points": tenths / 10}) * 100 == cents


def test_bonuses_keep_to_their_rules_and_their_cap():
    early = {"amount": 1, "needs_finishing": False, "when": [{"variable": "won", "value": True}]}
    payment = Payment(bonuses=[early, {"amount": 2, "per": "points"}], most_bonus=6)
    assert payment.bonus("completed", {"won": True, "points": 9}) == 6
    assert payment.bonus("completed", {"won": False, "points": True}) == 2
    assert payment.bonus("completed", {"won": True, "points": DECLINED}) == 1
    assert payment.bonus("dropped", {"won": True, "points": 9}) == 1


def test_lists_cover_dropouts_outlast_withdrawal_and_pay_nothing_twice(db):
    trial = recruiting(payment=PAY)
    staff = trial.staff()
    a, b, c, d, e, f = (Arrival(trial, f"PROLIFIC_PID={name}") for name in "abcdef")
    assert "2.97 GBP" in a.finish(31).response.text
    withdraw(a.row)
    b.answer(12)
    end(c.answer(40).row, "dropped")
    withdraw(d.answer(40).row)
    end(e.row, "dropped")
    f.answer(50)
    for _click in range(2):
        staff.post(trial.manage("payments"))
    assert download(staff, trial, 1, "bonuses.txt") == "a,0.47\nb,0.15\nc,0.40\nd,0.40\n"
    assert download(staff, trial, 1, "approvals.txt") == "a\n"
    assert '"completed",2.50,0.47,2.97,"GBP"' in download(staff, trial, 1, "all.csv")
    assert trial.study.entries.get(reference="a").participant is None

    c.send()  # Back after all: of the bonus of 0.60, 0.40 has been paid.
    assert "0.20 GBP" in staff.post(trial.manage("payments"), follow=True).text
    assert download(staff, trial, 2, "bonuses.txt") == "c,0.20\n"
    assert download(staff, trial, 2, "approvals.txt") == "c\n"

    assert "no ids to wipe" in staff.post(trial.manage("wipe_ids"), follow=True).text
    staff.post(trial.manage("paid", 1))
    staff.post(trial.manage("wipe_ids"))
    assert [entry.reference for entry in trial.study.entries.all()] == ["", "", "c", "", "e", "f"]
    assert "already taken part" in Arrival(trial, "PROLIFIC_PID=b").response.text


def test_answers_go_when_their_time_is_up_and_an_unpaid_id_stays(db):
    trial = recruiting(keep_days=30, payment={"base": 1})
    unpaid, young = (Arrival(trial, f"PROLIFIC_PID={name}").finish() for name in "ab")
    child = Arrival(trial, "PROLIFIC_PID=c").answer(12)
    for person, days in ((unpaid, 31), (young, 29), (child, 31)):
        then = timezone.now() - timedelta(days=days)
        trial.study.participants.filter(pk=person.row.pk).update(ended_at=then, seen_at=then)
    trial.study.versions.update(made_at=timezone.now() - timedelta(days=40))
    expire_answers()
    assert (unpaid.answers, child.answers, young.answers["age"]) == ({}, {}, 30)
    assert [entry.reference for entry in trial.study.entries.all()] == ["a", "b", ""]
    flow = analysing.flow(datasets.load(trial.study, "real"))
    assert [(stage.label, stage.by_arm.total()) for stage in flow] == [
        ("Started", 3),
        ("Screened out", 1),
        ("Answers deleted, as their time was up", 1),
        ("Analysed", 1),
    ]


def test_somebody_who_came_by_link_sees_their_receipt_before_withdrawing(db):
    trial = recruiting("link", payment=PAY)
    person = Arrival(trial)
    receipt = trial.study.entries.get().reference
    assert receipt not in person.client.get(trial.url("withdraw")).text
    assert receipt in person.answer(40).look(trial.url("withdraw"))


def test_somebody_turned_away_with_no_code_is_sent_back_to_their_panel(db):
    trial = recruiting(settings={"screened_out_code": ""}, payment=PAY)
    assert "return or cancel" in Arrival(trial, "PROLIFIC_PID=a").answer(12).response.text
