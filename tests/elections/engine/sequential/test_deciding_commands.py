import json
import random

import pytest
from typer.testing import CliRunner

from elections.cli import commands
from elections.engine.sequential.labels import Label, aggregate

HEADER = "round,voter,alternative\n"
SLIDES = HEADER + "".join(
    f"{number},{voter},{alternative}\n"
    for number, others in zip("9871", ["dd", "dd", "ef", "ef"], strict=True)
    for voter, approved in zip("wxyz", ["ba", "ca", *others], strict=True)
    for alternative in approved
)


@pytest.fixture
def cmas(tmp_path):
    def run(command, text, *flags):
        file = tmp_path / ("in.csv" if command == "decide" else "in.jsonl")
        file.write_text(text, "utf-8")
        return CliRunner().invoke(commands, [command, str(file), *map(str, flags)])

    return run


@pytest.mark.parametrize(
    "text",
    [
        SLIDES,
        "Club nights\n\n" + SLIDES.replace(",", ";").replace("round", "Round") + ";;\nTotal;;24\n",
        SLIDES + SLIDES,
    ],
)
def test_decide_reads_a_table_as_people_save_it(cmas, text):
    answer = json.loads(cmas("decide", text, "--rule", "pav", "--json").stdout)
    assert answer["decisions"] == list("ddaa")
    assert answer["satisfaction"] == dict.fromkeys("wxyz", 2)
    assert answer["exact"]


@pytest.mark.parametrize("other", ["TEA", "tea.", "\uff54ea"])
def test_names_that_look_alike_are_pointed_out(cmas, other):
    assert "counted apart" in cmas("decide", f"{HEADER}1,u,tea\n1,v,{other}\n").stderr


def test_decide_explains_to_a_person(cmas):
    words = " ".join(cmas("decide", SLIDES, "--explain", "--why-not", "b").stdout.split())
    assert "had won least so far" in words
    assert "“b” would have taken its supporters’ load to 1.5" in words


@pytest.mark.parametrize(
    ("text", "flags", "decisions"),
    [
        (HEADER + "1,u,a\n1,v,thé vert\n1,w,the\u0301\xa0vert\n", [], ["thé vert"]),
        (HEADER + "1,u,Zoo\n1,v,école\n", [], ["école"]),
        ("round,voter,alternative,weight\n1,u,a,\n1,v,b,1.5\n", [], ["b"]),
        (HEADER + "1,u,\n1,,a\n2,u,b\n", [], [None, "b"]),
        (HEADER + "1,u,a\n2,u,a\n2,v,b\n", [], ["a", "b"]),
        (HEADER + "1,u,a\n2,u,a\n2,v,b\n", ["--absences"], ["a", "a"]),
    ],
)
def test_ties_weights_and_absences(cmas, text, flags, decisions):
    assert json.loads(cmas("decide", text, "--json", *flags).stdout)["decisions"] == decisions


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("round,voter\n1,u\n", "Line 1: There is no column “alternative”"),
        (HEADER, "no approvals"),
        (HEADER + "1,u,a\n,v,a\n", "Line 3: This row needs a round"),
        (HEADER + "1,u,a,b\n", "Line 2: This row has 4 cells"),
        ("round,voter,option,weight\n1,u,a,2\n2,u,a,3\n", "Line 3: “u” has another weight"),
        ("round,voter,option,weight\n1,u,a,lots\n", "Line 2: “lots” is not clearly a weight"),
    ],
)
def test_a_bad_table_is_refused(cmas, text, cause):
    result = cmas("decide", text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def label(rater, chosen, rejected, prompt="p"):
    record = {"rater": rater, "prompt": prompt, "chosen": chosen, "rejected": rejected}
    return json.dumps(record) + "\n"


def written(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize(("rule", "lively"), [("majority", 0), ("phragmen", 4)])
def test_two_raters_in_five_get_four_labels_in_ten(cmas, tmp_path, rule, lively):
    styles = ["Hi 🎉\u2028\ud83c", [{"role": "assistant", "content": "Hello."}]]
    text = "".join(
        label(rater, *(styles if rater < 2 else styles[::-1]), prompt=f"p{prompt}")
        for rater in range(5)
        for prompt in range(10)
    )
    assert cmas("labels", text, "--out", tmp_path / "out", "--rule", rule).exit_code == 0
    labels = written(tmp_path / "out")
    assert [each["prompt"] for each in labels] == [f"p{prompt}" for prompt in range(10)]
    assert sum([each["chosen"], each["rejected"]] == styles for each in labels) == lively


def test_a_share_survives_when_each_prompt_has_few_of_the_raters():
    lot = random.Random(0)
    labels = [
        Label(str(rater), str(prompt), *("12" if rater < 4 else "21"))
        for prompt in range(200)
        for rater in lot.sample(range(10), 5)
    ]
    assert aggregate(labels, "phragmen").decisions.winners.count("1") == pytest.approx(80, abs=6)


def test_only_comparisons_that_a_rater_made_are_written(cmas, tmp_path):
    text = label("u", "a", "b") + label("v", "a", "b") + label("w", "c", "a")
    for flags, pairs in [([], ["ab"]), (["--each-pair"], ["ab", "ca"])]:
        cmas("labels", text, "--out", tmp_path / "out", *flags)
        assert [each["chosen"] + each["rejected"] for each in written(tmp_path / "out")] == pairs


@pytest.mark.parametrize(
    ("text", "out", "cause"),
    [
        (label("u", "a", "b") + "{", "out", "Line 2: This is not one whole JSON object"),
        ("[" * 100_000, "out", "not one whole JSON object"),
        (label("u", "a", "a"), "out", "are the same"),
        (label("u", None, "a"), "out", "“chosen” is missing"),
        ('{"prompt": "p", "chosen": "a", "rejected": "b"}', "out", "--rater-key"),
        (label("u", "a", "b"), "in.jsonl", "would replace this file"),
        (label("u", "a", "b"), "nowhere/out", "cannot be written"),
    ],
    ids=range(7),
)
def test_bad_labels_are_refused_and_nothing_is_written(cmas, tmp_path, text, out, cause):
    result = cmas("labels", text, "--out", tmp_path / out)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize(
    ("command", "limit", "size"),
    [
        *(("decide", "sizes.MAX_VOTERS", 4), ("decide", "sizes.MAX_OFFERS", 18)),
        *(("decide", "sizes.MAX_CELLS", 72), ("decide", "sizes.MAX_CELLS_IN_A_ROUND", 20)),
        *(("decide", "approval_table.MAX_ROWS", 25), ("labels", "sizes.MAX_LABELS", 3)),
        *(("labels", "sizes.MAX_LABEL_ROUNDS", 3), ("labels", "sizes.MAX_CELLS", 6)),
    ],
)
def test_a_file_may_reach_each_limit_but_not_pass_it(
    cmas, monkeypatch, tmp_path, command, limit, size
):
    pairs = "".join(f'{{"rater": 1, "chosen": "{one}", "rejected": "z"}}\n' for one in "abc")
    given = [SLIDES] if command == "decide" else [pairs, "--out", tmp_path / "out"]
    monkeypatch.setattr(f"elections.engine.sequential.{limit}", size)
    assert cmas(command, *given).exit_code == 0
    monkeypatch.setattr(f"elections.engine.sequential.{limit}", size - 1)
    assert f"more than {size - 1}" in cmas(command, *given).stderr
