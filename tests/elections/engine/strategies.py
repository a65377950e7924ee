"""Small elections with few distinct costs and ballots, so that exact ties are the usual case."""

from fractions import Fraction

from hypothesis import strategies as st

from elections.engine.method import COMPLETIONS, Method, TieOrder
from elections.engine.profile import Option, Profile

SEAT_RULES = ("av", "pav", "seq-pav", "cc", "mes", "phragmen")
BUDGET_RULES = ("greedy", "mes", "phragmen")

tie_orders = st.builds(TieOrder, seed=st.sampled_from("012"), dearer_first=st.booleans())


@st.composite
def profiles(draw, most_options=6, points=False, costs=(2, 2, 3, 4, 4, 6, 6, 12, 0, 40)):
    ids = list("abcdefghijkl"[: draw(st.integers(2, most_options))])
    categories = st.sampled_from([(), (), ("parks",), ("roads",), ("parks", "roads")])
    options = [Option(i, Fraction(draw(st.sampled_from(costs))), "", draw(categories)) for i in ids]
    mark = st.sampled_from([0, 0, 1, 2, 3] if points else [0, 1])
    ballots = draw(
        st.lists(st.fixed_dictionaries(dict.fromkeys(ids, mark)), min_size=1, max_size=7)
    )
    return Profile.of(options, ballots, [draw(st.sampled_from([1, 1, 1, 2, 3])) for _ in ballots])


def _equal_shares_options(draw, rule):
    if rule != "mes":
        return {}
    return {
        "completion": draw(st.sampled_from([None, *COMPLETIONS])),
        "stop_early": draw(st.booleans()),
        "comparison": draw(st.sampled_from([False, False, True])),
    }


@st.composite
def seat_elections(draw, rule, most_options=6, points=False):
    profile = draw(profiles(most_options, points))
    return profile, Method(
        rule,
        seats=draw(st.integers(1, len(profile.options))),
        threshold=draw(st.sampled_from([0, 0, 1, 3])),
        withdrawn=draw(st.sampled_from([(), (), (), ("b",)])),
        ties=draw(tie_orders),
        **_equal_shares_options(draw, rule),
    )


@st.composite
def budget_elections(draw, rule, most_options=6, points=False):
    profile = draw(profiles(most_options, points))
    return profile, Method(
        rule,
        budget=Fraction(draw(st.sampled_from([12, 6, 8, 10, 15, 18, 24, "12.5", 1]))),
        threshold=draw(st.sampled_from([0, 0, 1, 3])),
        category_limits=draw(st.sampled_from([{}, {}, {"parks": Fraction(6)}])),
        exclusive=draw(st.sampled_from([(), (), (("a", "b"),)])),
        skip_misfits=rule != "greedy" or draw(st.booleans()),
        step=draw(st.sampled_from([None, Fraction(1, 4), Fraction(1, 30)]))
        if rule == "mes"
        else None,
        withdrawn=draw(st.sampled_from([(), (), (), ("b",)])),
        ties=draw(tie_orders),
        **_equal_shares_options(draw, rule),
    )


def every_kind(most_options=6):
    """Each rule's elections, by a name for the test's id."""
    return (
        {f"{rule}-seats": seat_elections(rule, most_options) for rule in SEAT_RULES}
        | {f"{rule}-budget": budget_elections(rule, most_options) for rule in BUDGET_RULES}
        | {f"{r}-points": budget_elections(r, most_options, True) for r in ("greedy", "mes")}
        | {"mes-seats-points": seat_elections("mes", most_options, True)}
    )
