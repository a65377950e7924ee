from operator import eq, ge, gt, le, lt, ne
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from studies import checking, ready_made
from studies.definition.design import Design
from studies.files import read_design, read_study_file, write_design

FILE = """\
title: Lunch
arms:
  - name: plain
  - name: priced
    values: {price: 1.50, code: 007, word: no}
steps:
  - {kind: consent, name: consent, text: May we?}
  - kind: questionnaire
    name: lunch
    questions:
      - {kind: choice, name: hungry, text: Hungry?, options: [yes, no, 1.10, 010, null, 12:30]}
      - kind: likert
        name: taste
        text: Good?
        points: 7
        optional: yes
        show_if: [{variable: hungry, value: yes}]
"""


def refusal(text):
    with pytest.raises(InputError) as caught:
        read_study_file(text.encode()).check()
    return str(caught.value)


def test_labels_stay_as_typed_and_numbers_are_numbers():
    file = read_study_file(FILE.encode())
    file.check()
    hungry, taste = file.design.steps[1].questions
    assert [o.label for o in hungry.options] == ["yes", "no", "1.10", "010", "null", "12:30"]
    assert (taste.points, taste.optional, taste.show_if[0].value) == (7, True, "yes")
    assert file.design.arms[1].values == {"price": 1.5, "code": "007", "word": "no"}


def test_keys_and_kinds_may_be_typed_in_any_case():
    typed = FILE.replace("kind: likert", "Kind: Likert").replace("show_if", "Show if")
    assert read_design(typed.encode()) == read_design(FILE.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(encoding):
    assert read_design(FILE.replace("\n", "\r\n").encode(encoding)) == read_design(FILE.encode())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("points: 7", "points: 70", "Line 15: steps › lunch › questions › taste › points: This m"),
        ("points: 7", "points: many", "points: This must be a whole number."),
        ("points: 7", "pionts: 7", "Line 15: There is no setting “pionts” here. Did you mean"),
        ("points: 7", "name: again", "Line 15: “name” is given twice."),
        ("points: 7", "labels: [a, b, c, d]", "Line 12: steps › lunch › questions › taste: There"),
        ("        text: Good?\n", "", "Line 12: steps › lunch › questions › taste › text: This is"),
        ("kind: likert", "kind: lickert", "Line 12: steps › lunch › questions › taste: “kind”"),
        ("name: taste", "name: My Taste", "Line 13: steps › lunch › questions › My Taste › name"),
        ("Good?", "Say: good?", "Line 14: This cannot be read as YAML"),
        ("Good?", "{{ hungry }}", "Line 14: Put text that starts with a bracket in quotation"),
        ("Good?", "Go\x07od", "Line 14: There is a hidden control character"),
        ("Good?", "Is {{ soup }} good?", "Line 14: steps › lunch › questions › taste › text: Ther"),
        ("May we?", "'{{ taste }}'", "Line 7: steps › consent › text: “taste” is not known yet"),
        ("value: yes", "value: maybe", "“hungry” is never “maybe”"),
        ("value: yes", "test: above, value: 2", "“hungry” is not a number"),
        ("variable: hungry, value: yes", "variable: price, value: dear", "with a number"),
        ("Hungry?,", "Hungry?, multiple: yes,", "Test one of these for true: hungry_yes, hungry"),
        ("points: 7", "labels: [Bad, '{{ soup }}']", "labels: There is no answer or score called"),
        ("May we?", "May we?, statements: ['{{ price }}']", "“price” cannot be piped in here"),
        ("title: Lunch", "title: L\npayment: {bonuses: [{amount: 1, per: hungry}]}", "not a num"),
        ("name: taste", "name: hungry", "The name “hungry” is used twice"),
        ("name: taste", "name: status", "kept for a column of the export"),
        ("name: lunch", "name: lunch\n    arms: [cheap]", "Line 10: steps › lunch › arms: There"),
        ("name: lunch", "name: lunch\n    within: day", "There is no factor called “day”"),
        ("kind: consent", "kind: instructions", "The first step must ask everybody"),
        ("title: Lunch", "title: L\nscales: [{name: s, items: [soup]}]", "Line 2: scales › s"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(old, new, expected):
    assert expected in refusal(FILE.replace(old, new))


@pytest.mark.parametrize("test", ["is", "is_not", "below", "at_most", "at_least", "above"])
def test_a_rule_is_refused_just_when_no_rating_meets_it(test):
    meets = {"is": eq, "is_not": ne, "below": lt, "at_most": le, "at_least": ge, "above": gt}[test]
    for value in (0, 1, 4, 7, 8):
        rule = f"exclusions: {{any_of: [{{variable: taste, test: {test}, value: {value}}}]}}"
        is_refused = bool(checking.problems(read_design((FILE + rule).encode())))
        assert is_refused != any(meets(rating, value) for rating in range(1, 8))


@pytest.mark.parametrize(
    "part",
    [
        "payment: {bonuses: [{amount: 1, per: NAME}]}",
        "quotas: [{name: q, limit: 1, when: [{variable: NAME, value: 2}]}]",
        "exclusions: {any_of: [{variable: NAME, value: 2}]}",
    ],
)
def test_pay_quotas_and_exclusions_must_name_one_condition(part):
    repeated = FILE.replace("name: lunch", "name: lunch\n    within: day") + (
        "within: [{name: day, conditions: [{name: mon, values: {hour: 2}}, {name: tue}]}]\n"
    )
    assert "one of: taste__mon, taste__tue." in refusal(repeated + part.replace("NAME", "taste"))
    assert "only on the repeated pages" in refusal(repeated + part.replace("NAME", "hour"))
    sound = repeated + part.replace("NAME", "taste__tue")
    assert checking.problems(read_design(sound.encode())) == []


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ("-1, 0, 1", ["minus_1", "0", "1"]),
        ("<5, 5, '>5'", ["under_5", "5", "over_5"]),
        ("C++, C, Москва, 3", ["c_1", "c", "3_3", "3"]),
        ("Łódź, Straße", ["lodz", "strasse"]),
    ],
)
def test_an_options_name_never_reads_as_another_option(labels, names):
    design = read_design(FILE.replace("yes, no, 1.10, 010, null, 12:30", labels).encode())
    assert [option.name for option in design.steps[1].questions[0].options] == names


def test_files_that_would_exhaust_the_server_are_refused():
    laughs = "media:\n  - &a0 [x, x]\n" + "".join(
        f"  - &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
    )
    for text in (laughs, "title: " + "[" * 100, "media: &self [*self]"):
        assert "too long or too deeply nested" in refusal(text)
    assert "not a study file" in refusal("name,age\nAda,36")


def test_an_alias_repeats_labels():
    text = FILE.replace("options: [", "options: &o [").replace("points: 7", "points: 6")
    labels = read_design(f"{text}        labels: *o\n".encode()).steps[1].questions[1].labels
    assert labels[2] == "1.10"


@pytest.mark.parametrize("name", ready_made.names())
def test_ready_made_studies_are_sound_and_survive_saving(name):
    design = ready_made.load(name)
    assert checking.problems(design) == []
    assert read_design(write_design(design).encode()).model_dump() == design.model_dump()


def test_a_saved_file_is_ordinary_yaml_without_defaults():
    saved = yaml.safe_load(write_design(read_design(FILE.encode())))
    assert list(saved) == ["format", "title", "arms", "steps"]
    assert saved["steps"][0] == {"kind": "consent", "name": "consent", "text": "May we?"}


@settings(max_examples=40)
@given(st.text())
@example("1e3")
@example("TRUE")
@example("null")
@example(" a\r\n\x85b \n\n")
def test_any_text_survives_saving(text):
    rule = {"variable": "x", "value": text}
    step = {"kind": "instructions", "name": "a", "text": text, "show_if": [rule]}
    design = Design.model_validate({"title": "T", "steps": [step]})
    assert read_design(write_design(design).encode()).model_dump() == design.model_dump()


def test_the_example_in_the_docs_is_a_sound_study():
    page = (Path(__file__).parents[3] / "docs/study-file.md").read_text("utf-8")
    design = read_design(page.split("```yaml")[1].split("```")[0].encode())
    assert (len(design.steps), checking.problems(design)) == (2, [])
