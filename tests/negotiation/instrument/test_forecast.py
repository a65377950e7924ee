import itertools
import random
from dataclasses import replace
from fractions import Fraction

from foundation.messages import InputError
from negotiation.engine import salary, solving
from negotiation.engine.scenario import Preferences
from negotiation.instrument import Instrument, posts_for
from negotiation.instrument.forecast import counterpart, forecast, straightened
from tests.negotiation.instrument.test_wizard import FLAT, TENANT, html

STRAIGHT = tuple(Fraction(level, 9) for level in range(10))
SOFT = tuple(Fraction(value, 100) for value in (0, 60, 80, 90, 94, 96, 97, 98, 99, 100))


def worker(*curves):
    return Preferences((Fraction(50), Fraction(25), Fraction(25)), curves)


def last_page(stated, **options):
    draft = {}
    least = options.pop("least", None)
    for post in posts_for(salary.DOMAIN, stated, seed=1, least=least, **options)[:-1]:
        instrument = Instrument(salary.DOMAIN, draft, post, seed=1, **options)
        draft = instrument.draft
    return html(instrument)


def test_the_usual_deal_is_the_median_of_nash_solutions_found_by_brute_force():
    chance = random.Random(0)
    others = [counterpart(FLAT, TENANT, chance) for _ in range(15)]
    outcomes = list(itertools.product(range(3), repeat=2))
    deals = [max(outcomes, key=lambda o: TENANT.utility(o) * b.utility(o)) for b in others]
    for issue, prospect in enumerate(forecast(FLAT, TENANT).prospects):
        won = sorted((deal[issue] for deal in deals), key=TENANT.curves[issue].__getitem__)
        assert (prospect.worst, prospect.usual, prospect.best) == (won[0], won[7], won[-1])


def test_a_soft_curve_is_shown_what_a_straight_one_would_win_whichever_way_it_runs():
    soft, firm = worker(SOFT, STRAIGHT, STRAIGHT), worker(STRAIGHT, STRAIGHT, STRAIGHT)
    for one, other, direction in [(soft, firm, 1), (soft.as_boss(), firm.as_boss(), -1)]:
        pay, *rest = forecast(salary.DOMAIN, one).prospects
        firm_pay = forecast(salary.DOMAIN, other).prospects[0].usual
        assert direction * (firm_pay - pay.usual) > 0
        assert pay.usual_if_straight == firm_pay
        assert [prospect.usual_if_straight for prospect in rest] == [None, None]
    assert "This curve is soft" in last_page(soft)
    assert "This curve is soft" not in last_page(firm)


def test_counting_up_in_tens_is_not_called_soft():
    tens = tuple(Fraction(level, 10) for level in range(1, 11))
    pay = salary.DOMAIN.issues[0]
    assert straightened(pay, tens) == tens
    assert straightened(pay, (tens[1], *tens[1:])) == STRAIGHT


def test_insisting_on_everything_is_said_to_leave_no_deal():
    firm = worker(STRAIGHT, STRAIGHT, STRAIGHT)
    assert forecast(salary.DOMAIN, replace(firm, reservation=Fraction(999, 1000))).deals == 0
    assert "possible with 0 of the 15" in last_page(firm, ask_least=True, least=(9, 9, 9))
    assert "possible with" not in last_page(firm, ask_least=True, least=(1, 1, 1))


def test_a_domain_too_hard_to_try_out_can_still_be_confirmed(monkeypatch):
    def refuse(*arguments):
        raise InputError("Too many.")

    monkeypatch.setattr(solving, "solve", refuse)
    page = last_page(worker(SOFT, SOFT, SOFT))
    assert "too many possible deals" in page
    assert "Confirm my answers" in page
