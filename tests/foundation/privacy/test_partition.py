from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from foundation.privacy import Partition, blurred, partition, rounding_step

towns = st.dictionaries(st.sampled_from(["", *"abcde"]), st.integers(0, 12))


@given(towns, st.sampled_from([None, 1, 2]))
def test_no_part_and_so_no_sum_or_difference_covers_fewer_than_five(sizes, most):
    split = partition(sizes, most)
    assert sorted(split.named + split.pooled) == sorted(sizes)
    assert "" not in split.named
    assert len(split.named) <= (most or len(sizes))
    assert all(sizes[name] >= 5 for name in split.named)
    if split.named and split.pooled:
        assert sum(sizes.values()) - sum(sizes[name] for name in split.named) >= 5


def test_large_groups_keep_their_names():
    assert partition({"a": 5, "b": 9, "": 2, "c": 3}) == Partition(("b", "a"), ("c", ""))


def test_one_person_with_no_answer_is_hidden_in_the_smallest_group():
    assert partition({"a": 5, "b": 9, "": 1}) == Partition(("b",), ("a", ""))
    assert partition({"a": 5, "b": 9}) == Partition(("b", "a"), ())


@given(st.integers(5, 20_000), st.fractions(0, 1))
def test_a_step_of_rounding_is_five_people_or_more(people, share):
    step = rounding_step(people)
    assert step * people >= 5
    assert blurred(share, people) % step == 0
    assert abs(blurred(share, people) - share) <= step / 2


def test_a_city_gets_tenths_of_a_percent_and_a_club_gets_quarters():
    assert blurred(Fraction(1234, 10_000), 5000) == Fraction(123, 1000)
    assert blurred(Fraction(1, 3), 20) == Fraction(1, 4)
