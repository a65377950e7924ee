import json
import random
from dataclasses import replace
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from allocations.engine.kinds import KINDS
from allocations.engine.reading import read_problem
from allocations.engine.solving import OutOfTime, Revision, assess, solve
from explanations.allocations.cli import commands
from explanations.engine.allocations import answering
from explanations.engine.allocations.answering import ANSWER_JSON, Verdict, answer
from explanations.engine.allocations.differences import Reader, difference
from explanations.engine.allocations.wording import Narrator
from tests.explanations.allocations.every_plan import MAKERS, changes, grants, rows


def store(capacity, *items):
    listed = rows("agent item size utility", items)
    return {"kind": "knapsack", "capacity": capacity, "items": listed}


def told(data, reader, aim="quality", **fields):
    problem = read_problem(data)
    plan = solve(problem)
    found = answer(problem, plan, problem.question(fields))
    return Narrator(problem, plan, reader).explain(found, aim)


# The best plan is the bed and the box, 15. With the tent it is the tent and the box, 11; the fewest
# changes are those too. With the piano it is 4, alone.
STORE = store(
    10,
    ("Ada", "Tent", 5, 5),
    ("Ada", "Piano", 10, 4),
    ("Ada", "Boat", 11, 99),
    ("Ben", "Bed", 6, 9),
    ("Cleo", "Box", 4, 6),
)


def test_every_kind_has_its_brute_force():
    assert MAKERS.keys() == KINDS.keys()


@pytest.mark.parametrize("kind", MAKERS)
def test_answers_agree_with_brute_force(kind):
    verdicts, sign = set(), -1 if kind == "routing" else 1
    for seed in range(4):
        lot = random.Random(seed)
        data, plans = MAKERS[kind](lot)
        problem = read_problem(data)
        plan = solve(problem)
        if seed % 2:  # As if the organiser had adopted any plan at all.
            plan = assess(problem, lot.choice(list(plans)), plan.bound)
        questions = [q for name in problem.names for q in problem.open_questions(name, plan.chosen)]
        for question in lot.sample(questions, min(4, len(questions))):
            found = answer(problem, plan, question)
            verdicts.add(found.verdict)
            assert found.proved
            assert ANSWER_JSON.validate_json(ANSWER_JSON.dump_json(found)) == found
            scores = {
                other: (sign * value, -changes(kind, plan.chosen, other))
                for other, value in plans.items()
                if grants(question, other)
            }
            if not scores:
                assert found.verdict == Verdict.IMPOSSIBLE
                continue
            best = max(scores.values())
            ahead = best[0] - sign * plans[plan.chosen]
            assert found.verdict == ("better" if ahead > 0 else "worse" if ahead else "tie")
            nearest = max(scores.values(), key=lambda score: score[::-1])
            for revision, score in ((found.quality_first, best), (found.change_first, nearest)):
                assert scores[revision.plan.chosen] == score
                assert (sign * revision.plan.value, -revision.changes) == score
                seen = difference(problem, plan.chosen, revision.plan.chosen, Reader("Ada"))
                parts = sum(share.change for share in seen.shares) + (seen.rest or 0)
                assert parts == plans[revision.plan.chosen] - plans[plan.chosen]
                assert kind == "routing" or {share.person for share in seen.shares} <= {"Ada"}
    assert verdicts >= {"worse", "better"}


def test_others_appear_only_as_a_total():
    said = told(STORE, Reader("Ada"), agent="Ada", item="Piano")
    assert [(line.who, line.change) for line in said.lines] == [
        ("You", "+4"),
        ("Everyone else together", "−15"),
    ]
    assert said.sentences[0] == "Total worth would fall by 11, from 15 to 4."


@pytest.mark.parametrize(
    ("item", "shared"), [("Tent", ()), ("Tent", ["Cleo"]), ("Piano", ["Cleo"])]
)
def test_an_answer_does_not_depend_on_one_persons_private_number(item, shared):
    def with_bed_worth(worth):
        items = [
            row | {"utility": worth} if row["item"] == "Bed" else row for row in STORE["items"]
        ]
        said = told(STORE | {"items": items}, Reader("Ada", shared), agent="Ada", item=item)
        return replace(said, alternative=said.alternative.chosen)

    assert with_bed_worth(9) == with_bed_worth(70)
    assert with_bed_worth(9).total == "Private"


def test_a_number_is_shown_once_its_owner_agrees():
    said = told(STORE, Reader("Ada", ["Ben"]), agent="Ada", item="Tent")
    assert [(line.who, line.lost) for line in said.lines] == [("You", []), ("Ben", ["Bed (9)"])]
    assert said.sentences[0] == "Total worth would fall by 4."  # 11 less Ada's 5 is Cleo's.


def test_a_tie_is_called_one_unless_that_gives_a_number_away():
    data = store(1, ("Ada", "Tent", 1, 5), ("Ben", "Bed", 1, 5))
    (left_out,) = {("Ada", "Tent"), ("Ben", "Bed")} - solve(read_problem(data)).chosen
    fields = {"agent": left_out[0], "item": left_out[1]}
    assert told(data, Reader(), **fields).headline.startswith("That was a tie")
    assert "no better" in told(data, Reader(left_out[0]), **fields).headline


def test_two_alternatives_cannot_be_subtracted_to_find_one_person():
    # Quality first also fits Eli's pen into the gap; change first does not.
    data = store(
        10,
        ("Ada", "Tent", 9, 5),
        ("Ben", "Bed", 5, 9),
        ("Cleo", "Box", 5, 9),
        ("Eli", "Pen", 1, 2),
    )
    asked = {"agent": "Ada", "item": "Tent"}
    assert told(data, Reader("Ada"), **asked).total == "−11"
    assert told(data, Reader("Ada"), "changes", **asked).total == "Private"
    assert told(data, Reader("Ada", ["Eli"]), "changes", **asked).total == "−13"


def test_impossible_names_the_rule_but_not_what_is_personal():
    said = told(STORE, Reader("Ada"), agent="Ada", item="Boat")
    assert said.rules == ["The items' sizes can add up to 10 at most."]
    seats, asked = KINDS["seating"].example, {"guest": "Ben", "other": "Eli"}
    assert told(seats, Reader(), **asked).rules[-1] == "Ben must sit apart from Eli."
    assert "Eli" not in " ".join(told(seats, Reader("Ben"), **asked).rules)
    own = told(KINDS["tasks"].example, Reader("Cleo"), person="Cleo", task="Shop")
    assert own.rules == ["Cleo cannot do Shop."]


def cut_short(monkeypatch, **by_aim):
    """Answer about Ada's tent, with each search stopped at a given plan or before finding any."""
    problem = read_problem(STORE)
    plan = solve(problem)

    def revise(problem, before, extra, aim, limit):
        if aim not in by_aim:
            raise OutOfTime
        chosen, bound = by_aim[aim]
        found = assess(problem, frozenset(chosen), Fraction(bound))
        return Revision(found, len(before ^ found.chosen), False, False)

    monkeypatch.setattr(answering, "revise", revise)
    found = answer(problem, plan, problem.question({"agent": "Ada", "item": "Tent"}))
    return found, Narrator(problem, plan)


def test_running_out_of_time_is_not_called_impossible(monkeypatch):
    found, narrator = cut_short(monkeypatch)
    assert (found.verdict, found.proved) == (Verdict.UNKNOWN, False)
    assert "do not know" in narrator.explain(found).headline


@pytest.mark.parametrize(("bound", "is_surely_worse"), [(13, True), (15, False), (99, False)])
def test_an_unfinished_search_claims_only_its_bound(monkeypatch, bound, is_surely_worse):
    tent, box = ("Ada", "Tent"), ("Cleo", "Box")
    found, narrator = cut_short(monkeypatch, quality=([tent], bound), changes=([tent, box], 99))
    assert (found.quality_first.plan.value, found.proved) == (11, False)
    said = narrator.explain(found)
    assert ("it would be worse" in said.headline) == is_surely_worse
    assert ("worse by 2 or more" in said.sentences[-1]) == is_surely_worse
    assert "A better one may exist" in " ".join(said.sentences)
    assert "Fewer may do" in narrator.explain(found, "changes").sentences[-1]


@pytest.fixture
def allocate(tmp_path):
    def run(*flags, data=STORE):
        (tmp_path / "problem.json").write_text(json.dumps(data))
        return CliRunner().invoke(commands, [str(tmp_path / "problem.json"), *flags])

    return run


@pytest.mark.parametrize(("item", "expected"), [("Tent", (11, 2)), ("Boat", None)])
def test_the_command_gives_both_alternatives_or_null(allocate, item, expected):
    data = json.loads(allocate("--why-not", f"agent=Ada,item={item}", "--json").stdout)
    assert data["value"] == 15
    for found in (data["quality_first"], data["change_first"]):
        assert (found and (found["value"], found["changes"])) == expected


def test_a_route_is_told_in_the_order_driven():
    stops = rows("stop x y", [("Zoo", 1, 0), ("Mill", 2, 0), ("Abbey", 2, 1), ("Farm", 1, 1)])
    vans = rows("driver capacity", [("Ada", 4), ("Ben", 4)])
    problem = read_problem({"kind": "routing", "vehicles": vans, "stops": stops})
    legs = [("", "Zoo"), ("Zoo", "Mill"), ("Mill", "Abbey"), ("Abbey", "Farm")]
    plan = assess(problem, frozenset(("Ben", *leg) for leg in legs), Fraction())
    found = answer(
        problem, plan, problem.question({"ask": "first", "driver": "Ada", "stop": "Zoo"})
    )
    explained = Narrator(problem, plan).explain(found)
    assert [line.split()[2] for line in explained.ended] == ["Zoo", "Mill", "Abbey", "Farm"]
    starts = [line.split(" to ")[0].removeprefix("from ") for line in explained.lines[1].lost]
    assert starts == ["the depot", "Zoo", "Mill", "Abbey", "Farm"]


def test_the_command_answers_for_what_is_in_and_for_names_with_commas(allocate):
    data = json.loads(allocate("--why-not", "item=Bed, agent=Ben", "--json").stdout)
    assert (data["verdict"], data["quality_first"]["changes"]) == ("already", 0)
    question = "person=Ben,slot=Tuesday, window desk"
    printed = allocate("--why-not", question, data=KINDS["scheduling"].example).stdout
    assert "+ Ben has Tuesday, window desk" in printed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--why-not", "agent=Ada,item=Bed"], "unknown item: “Bed”"),
        (["--why-not", "Tent"], "agent=…,item=…"),
        (["--why-not", "agent=Ada,agent=Ben"], "“agent” twice"),
        (["--time-limit", "nan"], "above 0"),
    ],
)
def test_the_command_refuses_with_the_cause(allocate, flags, cause):
    result = allocate(*flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
