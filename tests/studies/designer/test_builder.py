from html.parser import HTMLParser

import pytest

from studies import ready_made
from studies.actions.designing import draft_of
from studies.builder.sections import handle_of, sections
from studies.questions import QUESTIONS
from studies.steps import STEPS
from tests.studies.factories import Trial

pytestmark = pytest.mark.django_db
CONSENT = {"kind": "consent", "name": "consent", "text": "May we?"}
ASKING = {
    "kind": "questionnaire",
    "name": "asking",
    "questions": [
        {"kind": "choice", "name": "pet", "text": "Pet?", "options": ["A cat", "A dog"]},
        {
            "kind": "text",
            "name": "why",
            "text": "Why?",
            "show_if": [{"variable": "pet", "value": "a_cat"}],
        },
    ],
}


class Form(HTMLParser):
    """What a browser would send from the page."""

    def __init__(self, client, address, response=None):
        super().__init__()
        self.client, self.address, self.fields, self.area = client, address, {}, None
        self.response = response or client.get(address)
        self.feed(self.response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given["type"] != "checkbox" or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = [given["value"]]
        elif tag == "textarea":
            self.area = given["name"]

    def handle_data(self, text):
        if self.area:
            self.fields[self.area], self.area = [text[1:].replace("\n", "\r\n")], None

    def send(self, changed=None):
        response = self.client.post(self.address, self.fields | (changed or {}))
        return Form(self.client, self.address, response)

    @property
    def is_saved(self):
        return self.response.status_code == 302


def draft(trial):
    trial.study.refresh_from_db()
    return draft_of(trial.study)


@pytest.mark.parametrize("name", ready_made.names())
def test_saving_any_form_untouched_changes_nothing(name):
    design = ready_made.load(name)
    given = design.model_dump(mode="json")
    trial = Trial(*given.pop("steps"), **given)
    client = trial.staff()
    for key, section in sections().items():
        parts = (
            [("edit_part", key, handle_of(p)) for p in getattr(design, key)]
            if section.is_list
            else [("edit", key)]
        )
        for part in parts:
            assert Form(client, trial.manage(*part)).send().is_saved, part
    assert draft(trial).model_dump() == design.model_dump()
    assert "To mend" not in client.get(trial.manage("design")).text
    assert client.get(trial.manage("protocol")).text.count("printed-page") == len(design.steps)


def test_every_kind_of_step_and_question_has_a_form():
    trial = Trial(CONSENT)
    client, address = trial.staff(), trial.manage("edit", "steps")
    for kind in STEPS.by_name:
        assert f"?kind={kind}" in client.get(address).text
        assert Form(client, f"{address}?kind={kind}").fields["kind"] == [kind]
    questions = {f"questions.{n}.kind": kind for n, kind in enumerate(QUESTIONS.by_name)}
    form = Form(client, f"{address}?kind=questionnaire").send(
        questions | {"questions": len(questions)}
    )
    assert form.response.status_code == 422
    assert form.response.text.count('aria-invalid="true"') >= len(questions)


def test_a_page_is_built_row_by_row_and_saved_once():
    trial = Trial(CONSENT, {"kind": "debrief", "name": "end", "text": "Bye"})
    form = Form(trial.staff(), trial.manage("edit", "steps") + "?kind=questionnaire")
    form = form.send({"do": "add questions", "questions.new": "likert", "title": "Your lunch"})
    form = form.send(
        {"do": "add questions", "questions.new": "choice", "questions.0.text": "How good was it?"}
    )
    form = form.send(
        {
            "do": "up questions.1",
            "questions.1.text": "Did you eat?",
            "questions.1.options.more": "Yes, I did\r\n\r\nNo",
        }
    )
    form = form.send({"do": "add questions.1.show_if"})
    assert 'value="eat"' in form.response.text
    form = form.send(
        {
            "questions.1.show_if.0.variable": "eat",
            "questions.1.show_if.0.value": "yes, i did",
            "questions.1.points": "lots",
        }
    )
    assert (
        'href="#f-questions.1.points">Number of points: This must be a whole' in form.response.text
    )
    assert form.fields["questions.1.points"] == ["lots"]
    assert form.send({"questions.1.points": "7"}).is_saved
    assert form.send({"questions.1.points": "7"}).is_saved
    steps = draft(trial).steps
    assert [step.name for step in steps] == ["consent", "lunch", "end"]
    eat, good = steps[1].questions
    assert [option.label for option in eat.options] == ["Yes, I did", "No"]
    assert (good.name, good.points, good.show_if[0].value) == ("good", 7, "yes_i_did")


def test_two_editors_of_one_page_lose_nothing():
    trial = Trial(CONSENT, ASKING)
    client, address = trial.staff(), trial.manage("edit_part", "steps", "asking")
    first, second, third = (Form(client, address) for _ in range(3))
    assert first.send({"questions.0.text": "Which pet?"}).is_saved
    second = second.send({"do": "add questions", "questions.new": "text"})
    assert second.send({"questions.2.text": "More?", "title": "Pets"}).is_saved
    third = third.send({"questions.0.text": "Any pet?"})
    assert "Somebody else changed" in third.response.text
    assert [q.text for q in draft(trial).steps[1].questions] == ["Which pet?", "Why?", "More?"]
    assert third.send().is_saved
    step = draft(trial).steps[1]
    assert (step.title, [q.text for q in step.questions]) == ("Pets", ["Any pet?", "Why?", "More?"])


def test_the_outline_copies_moves_and_removes_once_for_a_double_click():
    trial = Trial(CONSENT, ASKING)
    client = trial.staff()
    open_form = Form(client, trial.manage("edit_part", "steps", "asking"))
    about = Form(client, trial.manage("edit", "about"))
    for handle, do, expected in (
        ("asking", "copy 2", ["consent", "asking", "asking_2"]),
        ("asking_2", "up 2", ["consent", "asking_2", "asking"]),
        ("asking", "remove 2", ["consent", "asking_2"]),
    ):
        for _click in range(2):
            client.post(trial.manage("arrange", "steps", handle), {"do": do})
        assert [step.name for step in draft(trial).steps] == expected
    assert draft(trial).steps[1].questions[1].show_if[0].variable == "pet_2"
    assert about.send({"title": "Pets"}).is_saved
    assert "is taken" in open_form.send({"name": "asking_2"}).response.text
    assert open_form.send({"title": "Kept"}).is_saved
    assert [step.title for step in draft(trial).steps] == ["", "", "Kept"]
    for do in ("add title", "remove questions.9", "up ", "add questions.0.kind.x"):
        assert open_form.send({"do": do}).response.status_code == 400


def test_rules_piped_text_and_comparisons_follow_a_new_name():
    echo = {"kind": "instructions", "name": "echo", "text": "{{ pet }} pet", "arms": ["a"]}
    plan = {"outcome": "joy", "between": "pet"}
    trial = Trial(CONSENT, ASKING, echo, arms=[{"name": "a"}, {"name": "b"}], comparisons=[plan])
    client, asking = trial.staff(), trial.manage("edit_part", "steps", "asking")
    assert Form(client, asking).send({"questions.0.name": "animal"}).is_saved
    assert Form(client, trial.manage("edit_part", "arms", "a")).send({"name": "c"}).is_saved
    design = draft(trial)
    assert design.steps[1].questions[1].show_if[0].variable == "animal"
    assert (design.steps[2].text, design.steps[2].arms) == ("{{ animal }} pet", ("c",))
    assert design.comparisons[0].between == "animal"
    Form(client, asking).send({"questions.0.name": "food", "questions.0.text": "Food?"})
    assert draft(trial).steps[2].text == "{{ animal }} pet"
