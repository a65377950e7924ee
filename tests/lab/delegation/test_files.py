"""A user's own network, as people write it."""

import pytest

from foundation.messages import InputError
from lab.delegation.engine.files import read

AGENTS = "agent,chance of failing\nDesk,\nParks and roads,0.5\nLegal,0\nCrew,0.8\n"
CHOICES = "agent,partners\nDesk,Parks and roads + Legal\nDesk,Crew\nLegal,Crew\n"


def network(agents=AGENTS, choices=CHOICES):
    return read({"agents.csv": agents.encode(), "dependencies.csv": choices.encode()})


def test_rows_are_choices_and_a_plus_joins_a_team():
    found = network()
    assert found.names == ["Desk", "Parks and roads", "Legal", "Crew"]
    assert found.failure == [0, 0.5, 0, 0.8]
    assert found.choices == [[(1, 2), (3,)], [], [(3,)], []]
    assert found.levels == [range(1), range(1, 3), range(3, 4)]


@pytest.mark.parametrize(
    "agents",
    [
        "Our teams\n\nName;Failure rate\nCrew;0,8\nDesk;0\nParks and roads;0,5\n;\nLegal;0\n",
        "agent,failure (%)\nDesk,0\nParks and roads,50%\nLegal,0 %\nCrew,80%\n",
        "agent,Expertise\nDesk,\nParks and roads,Competent\nLegal,MASTER\nCrew,novice\nTotal,\n",
        "agent,skill,failure\nDesk,,\nParks and roads,,.5\nLegal,master,0\nCrew,novice,\n",
    ],
)
def test_other_spellings_give_the_same_network(agents):
    choices = (
        "Delegator\tDepends on\ndesk\tLEGAL+parks and  roads\nDesk\tcrew\nLegal\tCrew\nCrew\t\n"
    )
    assert network(agents, choices) == network()


@pytest.mark.parametrize("joiner", ["&", "and", "AND"])
def test_a_team_may_be_joined_in_words(joiner):
    choices = f"agent,partners\nDesk,Crew {joiner} Legal\nDesk,Parks and roads\n"
    assert network(choices=choices).choices[0] == [(2, 3), (1,)]


@pytest.mark.parametrize(
    ("agents", "cause"),
    [
        (AGENTS.replace("0.8", "80"), "agents.csv: Line 5: “80” .* from 0 to 1"),
        (AGENTS.replace("0.8", ""), "Line 5: “Crew” needs a chance"),
        (AGENTS.replace("chance of failing", "failure (%)"), "Line 3: .*percentage.* 50%\\."),
        (AGENTS.replace("chance of failing", "skill"), "Line 3: The skill “0.5” is not"),
        (AGENTS.replace("chance of failing", "age"), "no column “chance of failing”"),
        (AGENTS + "crew,0\n", "Line 6: “Crew” is listed twice"),
        (AGENTS + "C++,0\n", "Line 6: .*has a \\+"),
        (AGENTS + "Idle,0\n", "Nobody hands work to “Desk” or to “Idle”"),
        ("agent,skill,failure\nDesk,master,0.5\nParks and roads,,0\nLegal,,0\nCrew,,0\n", "differ"),
    ],
)
def test_a_wrong_agent_is_named(agents, cause):
    with pytest.raises(InputError, match=cause):
        network(agents)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Crew,Desk", "dependencies.csv: Work would go round in a circle: Desk → .*Crew → Desk"),
        ("Crew,Crew", "circle: Crew → Crew"),
        ("Desk,Legl", "Line 5: “Legl” is not one of the agents. Is it “Legal”"),
        ("Desk,Parks and rods", "Is it “Parks and roads”"),
        ("Dsk,Legal", "Line 5: “Dsk” is not in the list"),
        ('Desk,"Legal, Crew"', "each other choice its own row"),
        ("Desk,Legal or Crew", "each other choice its own row"),
        ("Desk,Legal + legal", "named twice"),
        ("Desk,Legal + Parks and roads", "Line 5: “Desk” already has this choice"),
        ("Desk," + "+".join(["Crew"] * 201), "more than 200 partners"),
    ],
)
def test_a_wrong_choice_is_named(row, cause):
    with pytest.raises(InputError, match=cause):
        network(choices=CHOICES + row)


def test_a_second_column_of_partners_is_not_passed_over():
    with pytest.raises(InputError, match="Move “Partner 2” into one column"):
        network(choices="agent,partner,Partner 2\nDesk,Legal,Crew\nDesk,Parks and roads,\n")


def test_a_network_without_work_is_refused():
    with pytest.raises(InputError, match="No row names a partner"):
        network(choices="agent,partners\nDesk,\n")


@pytest.mark.parametrize(("reach", "cause"), [(1, "more than 20 steps"), (2, "1000 tasks")])
def test_a_network_too_deep_or_too_branched_is_refused(reach, cause):
    count = 22 if reach == 1 else 18
    agents = "agent,failure\n" + "".join(f"a{n},0\n" for n in range(count))
    teams = (" + ".join(f"a{n + 1 + k}" for k in range(reach)) for n in range(count - reach))
    choices = "agent,partners\n" + "".join(f"a{n},{team}\n" for n, team in enumerate(teams))
    with pytest.raises(InputError, match=cause):
        network(agents, choices)
