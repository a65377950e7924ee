"""A user's agents and recorded votes."""

import pytest

from foundation.messages import InputError
from lab.teams.engine.agents import Agent
from lab.teams.engine.model import MODEL

HEAD = "attempt,step,agent,vote,success\n"
TWO = "1,1,a,x,yes\n1,1,b,x,\n"


def test_agents_as_a_spreadsheet_saves_them():
    saved = b"Our agents\n\nName;Skill;Habit\nAsh;60%;0,5\n;;\nElm;0,4;1\n"
    assert MODEL.read({"Agents.CSV": saved}).agents == (
        Agent("Ash", 0.6, 0.5),
        Agent("Elm", 0.4, 1),
    )


def test_votes_in_any_order_with_abstentions_and_a_tie():
    rows = ["g10,10,b,Up,", "g10,9,b,up,no", "g10,9,a,UP.,", "g10,10,a,down,", "g2,1,a,,"]
    rows += ["g2,1,c,up,yes", "g2,1,b,,", "g10,9,c,,", "g10,10,c,,"]
    for order in (rows, rows[::-1]):
        text = "Game,Move,Player,Action,Won\n" + "\n".join(order)
        team = MODEL.read({"votes.csv": text.encode()}).recorded
        assert team.members == ["a", "b", "c"]
        assert team.record.succeeded.tolist() == [True, False]
        assert team.record.step.tolist() == [0, 0, 1]
        assert team.record.backers.tolist() == [0b100, 0b011, 0b001]


def test_a_recorded_choice_overrules_plurality():
    text = "attempt,step,agent,vote,success,chosen\n1,1,a,x,no,\n1,1,b,x,,Y\n1,1,c,y,,\n"
    assert MODEL.read({"votes.csv": text.encode()}).recorded.record.backers.tolist() == [0b100]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("other", HEAD + TWO, "no table “agents” or “votes”"),
        ("agents", "agent,accuracy,habit\na,0.5,0\n", "at least two"),
        ("agents", "agent,accuracy,habit\na,0.5,0\nb,60,0\n", "agents.csv: Line 3.*from 0 to 1"),
        ("agents", "agent,accuracy\na,0.5\nb,0.5\n", "no column “habit”"),
        ("votes", HEAD + TWO + "1,2,a,x,\n1,2,b,NA,\n", "Line 5.*“NA” could be an action"),
        ("votes", HEAD + TWO + "1,1,A,y,\n", "votes.csv: Line 4.*already voted"),
        ("votes", HEAD + TWO + "1,2,a,y,no\n1,2,b,y,\n", "Line 4.*both"),
        ("votes", HEAD + TWO + "2,1,a,y,\n2,1,b,y,\n", "Line 4.*whether attempt “2”"),
        ("votes", HEAD + TWO + "1,2,a,,\n1,2,b,,\n", "Line 4.*Nobody voted"),
        ("votes", HEAD + TWO + "1,2,a.,x,\n1,2,b,x,\n", "Line 2.*no row for “a.”.*a, a., b"),
        ("votes", HEAD + "".join(f"1,1,a{n},x,no\n" for n in range(11)), "this one has 11"),
        ("votes", "chosen," + HEAD + "x,1,1,a,x,no\ny,1,1,b,x,\n", "Line 3.*different chosen"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        MODEL.read({f"{name}.csv": text.encode()})
