import json
import re

import pytest
from typer.testing import CliRunner

from cmas_site.cli import app
from comfort.engine.learning import fit
from comfort.engine.learning.reading import read_votes
from tests.shared_data import ELECTIONS, needs_shared_data

VOTES = """person,seq,preference,air_temp_c,clo,split
ann,4,warmer,15,0.5,test
ann,2,no change,25,,train
ann,1,warmer,20,0.7,train
bob,1,cooler,22.5,0.9,train
bob,2,cooler,30,1,test
eve,1,cooler,22.5,NA,test
"""


@pytest.fixture
def evaluate(tmp_path):
    def run(text, *flags):
        (file := tmp_path / "votes.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(app, ["comfort", "evaluate", str(file), *flags])

    return run


def test_each_test_row_is_predicted_in_order_and_scored(evaluate):
    report = json.loads(evaluate(VOTES, "--json").stdout)
    assert report["predictions"] == ["warmer", "cooler", "no change"]
    assert report["accuracy"] == pytest.approx(2 / 3)
    assert report["macro_f1"] == pytest.approx((1 + 2 / 3 + 0) / 3)
    assert "Accuracy 0.667" in evaluate(VOTES).stdout


def test_a_test_row_in_a_new_place_changes_nothing_that_is_learned():
    def ideal(extra):
        text = "person,building,room,preference,air_temp_c,split\n"
        text += "ann,a,1,warmer,23,train\n" * 3 + "ann,a,1,,23,test\n" + extra
        return fit(read_votes(text.encode(), "votes.csv").train).ideal("ann")

    assert ideal("eve,b,2,cooler,30,test\n") == ideal("")


def test_rows_without_an_answer_or_a_temperature_are_still_predicted(evaluate):
    blind = re.sub(r"(warmer|cooler)(?=.*test)", "", VOTES) + "bob,3,,,,test\nbob,0,,21,,train\n"
    result = evaluate(blind, "--json")
    report = json.loads(result.stdout)
    assert len(report["predictions"]) == 4
    assert not {"accuracy", "macro_f1"} & set(report)
    assert "left out" in result.stderr
    assert "no temperature" in result.stderr
    assert "no score" in evaluate(blind).stdout


@pytest.mark.parametrize(
    "text",
    [
        VOTES,
        VOTES.replace("22.5", "22.5 °C"),
        "Our votes\n\n" + VOTES.upper().replace(",", ";").replace(".", ","),
        VOTES.replace("ann,1", " Ann ,1").replace("no change", "No_Change"),
        re.sub(r"(?<=[re],)[\d.]+", lambda c: str(float(c[0]) * 1.8 + 32), VOTES)
        .replace("air_temp_c", "Air temperature (°F)")
        .replace("eve,33.8", "eve,1"),
    ],
)
def test_votes_are_read_as_people_save_them_and_put_in_order(text):
    split = read_votes(text.encode(), "votes.csv")
    assert split.train.person.tolist() == ["ann", "bob", "ann"]
    assert split.train.temperature == pytest.approx([20, 22.5, 25])
    assert split.train.preference.tolist() == [-1, 1, 0]
    assert split.answers.tolist() == [-1, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("air_temp_c", "heat", "Line 1: There is no column “air_temp_c”"),
        ("clo", "temperature", "mean the same"),
        ("no change", "fine", "Line 3: “fine” (preference) is not one of"),
        (",25,", ",77,", "Line 3: “77” (air_temp_c) is not between -30 and 55 °C"),
        (",25,", ",mild,", "Line 3: “mild” (air_temp_c) is not a number"),
        (",25,", ",25 °F,", "is not a number"),
        ("0.7", "-999", "Line 4: “-999” (clo) is not between"),
        ("eve", "", "Line 7: “person” is empty"),
        ("test", "train", "nothing to predict"),
        ("train", "test", "No “train” row"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(evaluate, old, new, cause):
    result = evaluate(VOTES.replace(old, new))
    assert result.exit_code == 2
    assert "votes.csv" in result.stderr
    assert cause in result.stderr


@needs_shared_data
@pytest.mark.parametrize(("name", "accuracy", "f1"), [("ashrae", 0.61, 0.59), ("cozie", 0.6, 0.45)])
def test_real_votes_are_predicted_well_without_their_answers(evaluate, name, accuracy, f1):
    text = (ELECTIONS.parent / f"comfort/{name}.csv").read_text(encoding="utf-8")
    report = json.loads(evaluate(text, "--json").stdout)
    assert report["accuracy"] >= accuracy
    assert report["macro_f1"] >= f1
    blind = re.sub(r"(warmer|cooler|no change)(?=.*,test)", "", text)
    assert json.loads(evaluate(blind, "--json").stdout)["predictions"] == report["predictions"]
