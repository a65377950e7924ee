import io
import json

import pytest

from allocations.engine.files import read_json, read_sheet
from allocations.engine.kinds import KINDS
from allocations.engine.reading import clean_rows, read_problem
from foundation.messages import InputError
from foundation.tables.writing import write_csv, write_xlsx

ITEM = {"agent": "A", "item": "tent", "size": 4, "utility": 7}
ITEMS, TASKS = KINDS["knapsack"].sheets[1], KINDS["tasks"].sheets[1]


def knapsack(*items, **more):
    return {"kind": "knapsack", "capacity": 10, "items": list(items)} | more


@pytest.mark.parametrize("kind", KINDS.values())
def test_a_problem_comes_back_from_json_and_from_spreadsheets(kind):
    problem = read_problem(kind.example)
    data = problem.to_json()
    assert read_json(json.dumps(data).encode()) == problem
    for sheet in kind.sheets:
        for write, name, heading in ((write_csv, "a.csv", "name"), (write_xlsx, "a.xlsx", "label")):
            file = io.BytesIO()
            headings = [getattr(column, heading) for column in sheet.columns]
            write(file, headings, [list(row.values()) for row in data[sheet.name]])
            assert read_sheet(sheet, file.getvalue(), name) == data[sheet.name]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "is an object"),
        ({"kind": ["knapsack"]}, "must be one of: knapsack"),
        (knapsack(), "“items” is empty"),
        (knapsack(ITEM, capacity=None), "“capacity” is missing"),
        (knapsack(ITEM, capacty=3), "“capacty” is not one of the fields"),
        (knapsack(ITEM, ITEM | {"item": " Tent"}), "Items, row 2: “A, Tent” is listed twice"),
        (knapsack(ITEM | {"agent": "Anna"}, people=["Anne"]), "“Anna” is not in .* Is it “Anne”"),
        (knapsack(ITEM | {"size": -1}), "“size” must be from 0"),
        (knapsack(ITEM | {"size": True}), "must be a number"),
        (knapsack(ITEM | {"size": float("nan")}), "must be a number"),
        (knapsack(ITEM | {"size": "1e999999999"}), "must be a number"),
        (knapsack(ITEM | {"size": 0.1 + 0.2}), "6 decimal places"),
        (knapsack(ITEM | {"size": 1e-6}, ITEM | {"item": "b", "size": 5000}), "9 digits"),
        (knapsack(ITEM | {"item": "a\0"}), "ordinary text"),
        (knapsack(*[ITEM] * 5001), "5001 rows. The most we can solve is 5000"),
        (KINDS["seating"].example | {"apart": [{"guest": "Ada", "other": "ada"}]}, "themselves"),
    ],
)
def test_a_bad_problem_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_problem(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'{"kind":\n knapsack}', "Line 2: This is not valid JSON"),
        (b'{"kind": 1, "kind": 2}', "given twice"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["syntax", "repeat", "depth"],
)
def test_bad_json_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_json(text)


def test_a_sheet_as_people_save_it():
    text = "Our van\n\nItem;OWNER;Weight (kg);Worth;Notes\ntent;A;4,5;7;blue\n;;;;\n"
    assert read_sheet(ITEMS, text.encode(), "a.csv") == clean_rows(ITEMS, [ITEM | {"size": 4.5}])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("task,load\nCook,1\n\ncook,2", "Line 4: “cook” is listed twice"),
        ("task,load\nCook,lots", "Line 2: “load” must be a number, not “lots”"),
        ("task,load\nCook,1.250", "Line 2: “1.250” could mean"),
        ("task,hours\nCook,3", "Is “hours” the column “load”"),
        ("job,load\nCook,3", "no column headed “task”"),
        ("task,name\nCook,Ada", "Two columns could be “task”"),
        ("task,load\nCook,3\nTotal,3", "Line 3: The last row looks like a total"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(TASKS, text.encode(), "a.csv")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guest": "Ada", "other": "Zed"}, "unknown other: “Zed”"),
        ({"guest": "Ada", "other": "Ada"}, "names “Ada” twice"),
        ({"guest": "Ada"}, "ask=table,guest=…,table=…"),
    ],
)
def test_a_bad_question_is_refused(fields, cause):
    problem = read_problem(KINDS["seating"].example)
    with pytest.raises(InputError, match=cause):
        problem.ask(problem.question(fields))
