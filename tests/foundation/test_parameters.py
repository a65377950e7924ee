import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from foundation.parameters import Parameter, assignments

SHARE = Parameter("Share", "", 0.5, 0, 1)
COUNT = Parameter("Count", "", 5, -10, 1_000_000)
SWITCH = Parameter("Switch", "", False)
WAY = Parameter("Way", "", "none", choices={"none": "None", "group_degree": "Per group"})


@pytest.mark.parametrize(
    ("parameter", "typed", "value"),
    [
        (SHARE, " .25 ", 0.25),
        (SHARE, 1, 1.0),
        (SHARE, 1e-300, 1e-300),
        (COUNT, "1e6", 1_000_000),
        (COUNT, "20_000", 20_000),
        (COUNT, 3.0, 3),
        (SWITCH, "Yes", True),
        (SWITCH, False, False),
        (WAY, "Group-Degree", "group_degree"),
    ],
)
def test_a_value_comes_back_in_its_own_type(parameter, typed, value):
    found = parameter.checked("x", typed)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("parameter", "typed", "cause"),
    [
        (SHARE, "1.01", "from 0 to 1"),
        (SHARE, "1e999", "from 0 to 1"),
        (SHARE, float("nan"), "a number such as"),
        (SHARE, "0,5", "a number such as"),
        (COUNT, "2.5", "whole number"),
        (COUNT, "10.000", "whole number"),
        (COUNT, True, "whole number"),
        (SWITCH, "", "true or false"),
        (WAY, "best", "none, group_degree"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(parameter, typed, cause):
    with pytest.raises(InputError, match=cause):
        parameter.checked("x", typed)


@pytest.mark.parametrize(
    ("parameter", "typed", "values"),
    [
        (SHARE, "0,0.5,1", [0, 0.5, 1]),
        (SHARE, "0,0.05,0.1", [0, 0.05, 0.1]),
        (SHARE, "0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        (SHARE, "0 to 0.5 by 0.2; 1", [0, 0.2, 0.4, 1]),
        (COUNT, "-1..2", [-1, 0, 1, 2]),
        (COUNT, "10,100,200", [10, 100, 200]),
        (COUNT, "1000..3000:1000", [1000, 2000, 3000]),
        (COUNT, "1 2 5", [1, 2, 5]),
        (WAY, "ALL", ["none", "group_degree"]),
        (SWITCH, "all", [False, True]),
    ],
)
def test_lists_and_ranges(parameter, typed, values):
    assert parameter.several("x", typed, 10) == values


@pytest.mark.parametrize(
    ("parameter", "typed", "cause"),
    [
        (SHARE, "0..1", "by a step"),
        (SHARE, "0..1:0", "by a step"),
        (SHARE, "1..0:0.1", "by a step"),
        (SHARE, "0..1:1e-999", "10 values at most"),
        (SHARE, "0..2:1", "from 0 to 1"),
        (COUNT, "1..3:0.5", "whole number"),
        (COUNT, "1..6,1..6", "10 values at most"),
        (COUNT, "1,000,2,000", "part of a number"),
        (COUNT, "1,500; 2,500", "part of a number"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(parameter, typed, cause):
    with pytest.raises(InputError, match=cause):
        parameter.several("x", typed, 10)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"019_.,;:-e ٣", "..", " to ", " by ", "e999"]), max_size=9))
def test_any_text_gives_values_in_range_or_a_refusal(pieces):
    for parameter in (SHARE, COUNT):
        try:
            values = parameter.several("x", "".join(pieces), 10)
        except InputError:
            continue
        assert len(values) <= 10
        assert all(parameter.least <= value <= parameter.most for value in values)


def test_names_are_matched_loosely_and_a_slip_gets_a_suggestion():
    known = ["link_time", "data"]
    typed = ["Link-Time=1", "data=A=b", "link_time=2"]
    assert assignments(typed, known) == {"link_time": "2", "data": "A=b"}
    with pytest.raises(InputError, match="Is it “link_time”"):
        assignments(["linktime=1"], known)
