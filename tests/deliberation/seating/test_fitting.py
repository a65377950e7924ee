import random

import pytest

from deliberation.models import Deliberation, Participant
from deliberation.seating import fitting

FULL = 6


def cost_by_hand(grouping, person, group, past):
    alike = sum(person.traits[name] == other.traits[name] for other in group for name in "ab")
    met = sum(person.pk in room and other.pk in room for room in past for other in group)
    return {
        "homogeneous": (len(group) >= FULL, -alike / max(len(group), 1), len(group)),
        "heterogeneous": (len(group), alike),
        "golfer": (len(group), alike, met),
        "random": (len(group),),
    }[grouping]


@pytest.mark.parametrize("grouping", ["homogeneous", "heterogeneous", "golfer", "random"])
def test_each_newcomer_gets_the_group_that_comparing_everyone_would_give(grouping, monkeypatch):
    lot = random.Random(grouping)
    people = [
        Participant(pk=pk, traits={"a": lot.choice("xy"), "b": lot.choice("xyz")})
        for pk in range(1, 61)
    ]
    past = [lot.sample(range(1, 61), 12) for _room in range(10)]
    monkeypatch.setattr(fitting, "past_rooms", lambda _deliberation: past)
    groups = {number: people[3 * number : 3 * number + number % 4] for number in (5, 2, 7, 4, 1, 6)}
    talk = Deliberation(grouping=grouping, room_size=4, mix_by=["a", "b"])
    fitter = fitting.Fitter(talk, groups)
    for person in [*people[24:40], *fitter.close(1), *people[40:]]:
        expected = min(groups, key=lambda n: cost_by_hand(grouping, person, groups[n], past))
        assert fitter.best(person) == expected
        fitter.add(person, expected)
    assert sum(map(len, groups.values())) == 45
