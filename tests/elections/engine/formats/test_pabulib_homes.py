from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elections.engine.formats import read_election

HEAD = "META\nkey;value\nbudget;10\nPROJECTS\nproject_id;cost\n1;4\n2;6\nVOTES\n"


def homes_of(voters, column="neighborhood", with_homes=True):
    rows = "".join(f"{i};{vote};{home}\n" for i, (vote, home) in enumerate(voters))
    data = f"{HEAD}voter_id;vote;{column}\n{rows}".encode()
    homes = read_election(data, "a.pb", with_homes=with_homes).homes
    return {
        name: Counter({",".join(str(c + 1) for c in marks): n for marks, n in ballots})
        for name, ballots in homes.items()
    }


@pytest.mark.parametrize("column", ["neighborhood", "District"])
def test_ballots_are_grouped_by_home_however_it_is_typed(column):
    voters = [("1", "Wola")] * 4 + [("2", " wola ")] + [("2,1", "Ochota")] * 6
    assert homes_of(voters, column) == {"Ochota": {"1,2": 6}, "Wola": {"1": 4, "2": 1}}
    assert homes_of(voters, column, with_homes=False) == {}
    assert homes_of(voters, "age") == {}


@given(
    st.lists(
        st.tuples(st.sampled_from(["1", "2", "1,2", ""]), st.sampled_from([*"AAABBC", "", "None"])),
        min_size=8,
        max_size=30,
    )
)
def test_every_ballot_is_kept_in_one_group_of_five_or_more(voters):
    homes = homes_of(voters)
    assert "None" not in homes
    for name, ballots in homes.items():
        assert ballots.total() >= 5
        if name:
            assert ballots == Counter(vote for vote, home in voters if home == name)
    if homes:
        assert sum(homes.values(), Counter()) == Counter(vote for vote, _home in voters)
