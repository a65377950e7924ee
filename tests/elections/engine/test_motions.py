from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.motions import Terms, decide
from foundation.messages import InputError

TWO_THIRDS = Terms(Fraction(2, 3), strict=False)
parts = st.fractions(Fraction(1, 12), Fraction(11, 12), max_denominator=12)
all_terms = st.builds(
    Terms,
    parts,
    st.booleans(),
    st.booleans(),
    st.integers(0, 12),
    parts | st.just(Fraction(0)),
    st.booleans(),
    st.integers(1, 30),
)


def reaches(some, whole, part, strict):
    left, right = some * part.denominator, whole * part.numerator
    return left > right or (left == right and not strict)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["for", "against", "abstain"]), max_size=24), all_terms)
def test_a_verdict_agrees_with_counting_hands(hands, terms):
    counted = [hand for hand in hands if hand != "abstain" or terms.abstentions_count]
    enough = [n for n in range(1, 26) if reaches(n, len(counted), terms.majority, terms.strict)]
    expected = "carried" if hands.count("for") in enough else "not-carried"
    has_part = reaches(len(hands), terms.entitled, terms.quorum_part, terms.quorum_strict)
    if len(hands) < terms.quorum or not has_part:
        expected = "no-quorum"
    verdict = decide({hand: hands.count(hand) for hand in hands}, Terms.from_json(terms.to_json()))
    assert (verdict.outcome, verdict.votes_needed) == (expected, enough[0])


@pytest.mark.parametrize(
    ("votes", "terms", "outcome", "reason"),
    [
        ((5, 5, 0), Terms(), "not-carried", "It needed 6 of the 10 votes, but got only 5."),
        ((20, 10, 9), TWO_THIRDS, "carried", "It needed 20 of the 30 votes, and got 20."),
        ((2 * 10**17 - 1, 10**17, 0), TWO_THIRDS, "not-carried", "but got only"),
        ((0, 0, 4), TWO_THIRDS, "not-carried", "Nobody voted for it or against it."),
        ((8, 0, 1), Terms(quorum=10), "no-quorum", "It needed 10 to take part, and only 9 did."),
    ],
)
def test_a_verdict_says_why(votes, terms, outcome, reason):
    verdict = decide(dict(zip(("for", "against", "abstain"), votes, strict=True)), terms)
    assert verdict.outcome == outcome
    assert reason in str(verdict.reason)


@pytest.mark.parametrize("terms", [{"majority": 1}, {"majority": 0}, {"quorum_part": 1}])
def test_terms_that_mean_nothing_are_refused(terms):
    with pytest.raises(InputError):
        Terms.from_json(terms)
