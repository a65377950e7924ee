import itertools
import json
from fractions import Fraction

import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from negotiation.engine import mediating, salary
from negotiation.engine.scenario import Domain, Issue, Preferences
from negotiation.instrument import Instrument, posts_for

FLAT = Domain(
    (
        Issue("Rent", ("low", "middling", "high"), ordered=True),
        Issue("<b>Pet</b>", ("cat", "dog", "<i>none</i>")),
    )
)


def preferences(weights, *curves):
    return Preferences(
        tuple(map(Fraction, weights)), tuple(tuple(Fraction(v, 100) for v in c) for c in curves)
    )


TENANT = preferences((60, 40), (100, 45, 0), (30, 100, 0))
POSTS = posts_for(FLAT, TENANT, seed=1)
POINTS, RENT, PET, CHECK, COMMIT = POSTS


def after(*posts, domain=FLAT, **options):
    """As a caller does: the draft goes through JSON between requests."""
    draft = {}
    for post in posts:
        draft = json.loads(json.dumps(Instrument(domain, draft, post, seed=1, **options).draft))
    return Instrument(domain, draft, None, seed=1, **options)


def html(instrument):
    return render_to_string("negotiation/instrument/body.html", {"instrument": instrument})


def test_preferences_exist_only_once_confirmed_and_then_never_change():
    assert after(*POSTS[:-1]).preferences is None
    assert after(*POSTS[:-1], COMMIT | {"do": "save"}).preferences is None
    assert after(*POSTS).preferences == TENANT
    assert after(*POSTS, POINTS | {"points-0": "50", "points-1": "50"}).preferences == TENANT


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("55", "add up to 95. Add 5 more"),
        ("70", "add up to 110. Take away 10"),
        ("sixty", "whole number from 0 to 100"),
        ("59.5", "whole number from 0 to 100"),
        ("-60", "whole number from 0 to 100"),
    ],
)
def test_wrong_points_are_explained_and_kept(typed, message):
    instrument = after(POINTS | {"points-0": typed})
    page = html(instrument)
    assert instrument.page == "points"
    assert message in instrument.errors[0]
    assert message in page
    assert f'value="{typed}"' in page
    assert 'value="40"' in page


def test_an_empty_box_is_nought_and_a_curve_of_noughts_is_refused():
    assert after(POINTS | {"points-0": " 100 ", "points-1": ""}).page == "curve-0"
    instrument = after(POINTS, RENT | {"curve-0-0": "0", "curve-0-1": ""})
    assert instrument.page == "curve-0"
    assert "Everything for Rent is at 0" in instrument.errors[0]


@pytest.mark.parametrize("action", ["save", "back"])
def test_unfinished_answers_are_kept_without_complaint(action):
    instrument = after(POINTS, RENT | {"curve-0-1": "4x", "do": action})
    assert not instrument.errors
    assert "Error" not in html(instrument)
    assert 'value="4x"' in html(after(POINTS, RENT | {"curve-0-1": "4x", "do": action}, POINTS))


def test_a_double_click_a_late_save_or_a_skipped_page_answers_nothing():
    assert after(POINTS, POINTS).page == "curve-0"
    late = POINTS | {"points-0": "6", "do": "save"}
    assert after(late).draft["typed"]["points-0"] == "6"
    assert after(POINTS, late).draft == after(POINTS).draft
    assert after(COMMIT).draft == after(PET).draft == after({}).draft == after().draft


def test_an_old_page_cannot_confirm_numbers_it_did_not_show():
    revised = POINTS | {"points-0": "61", "points-1": "39"}
    instrument = after(*POSTS[:-1], revised, COMMIT, checks=0)
    assert instrument.preferences is None
    assert "have changed" in instrument.errors[0]
    assert after(*POSTS[:-1], POINTS, COMMIT, checks=0).preferences == TENANT


def test_contradictions_are_shown_and_the_first_result_outlives_a_revision():
    slipped = posts_for(FLAT, TENANT, seed=1, slips=1)[:-1]
    assert after(*slipped).consistency == 0
    assert html(after(*slipped)).count("You chose:") == 4
    revised = after(*slipped, COMMIT | {"do": "change:check"}, CHECK)
    assert (revised.consistency, revised.first_consistency) == (1, 0)
    assert "all match your numbers" in html(revised)


def test_a_revision_leads_straight_back_to_the_last_page():
    changing = (*POSTS[:-1], COMMIT | {"do": "change:curve-0"})
    assert after(*changing).page == "curve-0"
    assert after(*changing, RENT).page == "review"
    revised = after(*changing, RENT | {"curve-0-1": "44"})
    assert revised.first_preferences == TENANT != revised.answers.stated


def test_names_stay_text_on_every_page():
    posts = posts_for(FLAT, TENANT, seed=1, ask_least=True, least=(1, 2), slips=1)
    pages = "".join(html(after(*posts[:n], ask_least=True)) for n in range(len(posts)))
    assert "&lt;b&gt;Pet" in pages
    assert "&lt;i&gt;none" in pages
    assert "<b>" not in pages
    assert "<i>" not in pages


def test_nothing_is_asked_that_has_only_one_answer():
    domain = Domain((Issue("Place", ("here", "there")),))
    posts = posts_for(domain, preferences((3,), (100, 100)), seed=1)
    assert [post["instrument_page"] for post in posts] == ["curve-0", "review"]
    instrument = after(*posts, domain=domain)
    assert instrument.preferences == preferences((100,), (100, 100))
    assert instrument.consistency is None


def test_a_bot_rounds_its_points_to_make_100():
    thirds = preferences((1, 1, 1), *[range(10)] * 3)
    posts = posts_for(salary.DOMAIN, thirds, seed=1)
    stated = after(*posts, domain=salary.DOMAIN).preferences
    assert stated.weights == (34, 33, 33)
    assert stated.curves[0][4] == Fraction(44, 100)


curves = st.tuples(*[st.integers(0, 100)] * 3).filter(lambda curve: max(curve) > 50)


def test_round_numbers_do_not_lower_the_limit_that_a_person_is_told():
    wanted = preferences((50, 50), (0, 50, 100), (0, 50, 100))
    posts = posts_for(FLAT, wanted, seed=1, ask_least=True, least=(1, 1))
    stated = after(*posts, ask_least=True).preferences
    assert "less than the 50 at which" in str(mediating.worth(stated, (0, 1))[1])
    assert "just enough" in str(mediating.worth(stated, (1, 1))[1])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 100), curves, curves, st.tuples(*[st.integers(0, 2)] * 2))
def test_the_least_offer_and_all_as_good_beat_no_deal_and_nothing_worse_does(points, a, b, least):
    wanted = preferences((points, 100 - points), a, b)
    posts = posts_for(FLAT, wanted, seed=1, ask_least=True, least=least)
    instrument = after(*posts, ask_least=True)
    stated = instrument.preferences
    for outcome in itertools.product(range(3), repeat=2):
        if utility := stated.utility(outcome):
            assert (utility > stated.reservation) == (utility >= stated.utility(least))
    for pair in instrument.answers.pairs:
        lead = stated.utility(pair.a) - stated.utility(pair.b)
        assert (lead if pair.better(stated) == "a" else -lead) >= Fraction(1, 20)


@pytest.mark.parametrize("foresees", [True, False])
def test_a_study_can_leave_out_all_that_might_sway_an_answer(foresees):
    page = html(after(*POSTS[:-1], foresees=foresees))
    for words in ("trade away", "You tend to get", "Being modest"):
        assert (words in page) == foresees
    assert "too many" not in page
