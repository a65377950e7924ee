"""Small elections with few distinct costs and ballots, so that exact ties are the usual case."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from elections.engine.method import COMPLETIONS, Method, TieOrder
from elections.engine.profile import Option, Profile

SEAT_RULES = ("av", "pav", "seq-pav", "cc", "mes", "phragmen")
BUDGET_RULES = ("greedy", "mes", "phragmen")

tie_orders = st.builds(TieOrder, seed=st.sampled_from("012"), dearer_first=st.booleans())


# Making a strategy takes longer than counting an election, so each is made once.
@cache
def _below(number):
    return st.sampled_from(range(number))


def _pick(draw, values):
    return values[draw(_below(len(values)))]


@cache
def _ballots(ids, points):
    mark = st.sampled_from([0, 0, 1, 2, 3] if points else [0, 1])
    return st.lists(st.tuples(*[mark] * len(ids)), min_size=1, max_size=7)


def _profile(draw, most_options=6, points=False, costs=(2, 2, 3, 4, 4, 6, 6, 12, 0, 40)):
    ids = "abcdefghijkl"[: _pick(draw, range(2, most_options + 1))]
    categories = [(), (), ("parks",), ("roads",), ("parks", "roads")]
    options = [Option(i, Fraction(_pick(draw, costs)), "", _pick(draw, categories)) for i in ids]
    ballots = [dict(zip(ids, marks, strict=True)) for marks in draw(_ballots(ids, points))]
    return Profile.of(options, ballots, [_pick(draw, [1, 1, 1, 2, 3]) for _ in ballots])


profiles = st.composite(_profile)


def _equal_shares_options(draw, rule):
    if rule != "mes":
        return {}
    return {
        "completion": _pick(draw, [None, *COMPLETIONS]),
        "stop_early": draw(st.booleans()),
        "comparison": _pick(draw, [False, False, True]),
    }


@st.composite
def seat_elections(draw, rule, most_options=6, points=False):
    profile = _profile(draw, most_options, points)
    return profile, Method(
        rule,
        seats=1 + draw(_below(len(profile.options))),
        threshold=_pick(draw, [0, 0, 1, 3]),
        withdrawn=_pick(draw, [(), (), (), ("b",)]),
        ties=draw(tie_orders),
        **_equal_shares_options(draw, rule),
    )


@st.composite
def budget_elections(draw, rule, most_options=6, points=False):
    profile = _profile(draw, most_options, points)
    return profile, Method(
        rule,
        budget=Fraction(_pick(draw, [12, 6, 8, 10, 15, 18, 24, "12.5", 1])),
        threshold=_pick(draw, [0, 0, 1, 3]),
        category_limits=_pick(draw, [{}, {}, {"parks": Fraction(6)}]),
        exclusive=_pick(draw, [(), (), (("a", "b"),)]),
        skip_misfits=rule != "greedy" or draw(st.booleans()),
        step=_pick(draw, [None, Fraction(1, 4), Fraction(1, 30)]) if rule == "mes" else None,
        withdrawn=_pick(draw, [(), (), (), ("b",)]),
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
