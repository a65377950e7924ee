import re

import pytest
from django.test import Client

from studies import datasets, files
from studies.actions import designing, drafting
from studies.builder.sections import sections
from studies.definition.design import Design
from studies.exporting import tables
from studies.models import Participant
from tests.foundation.languages.translating import assert_reads, read, translate
from tests.studies.factories import Trial
from tests.studies.tasks.helpers import Person, talking

pytestmark = pytest.mark.django_db

LONG = "We ask about your lunch today."
STEPS = [
    {"kind": "consent", "name": "consent", "text": LONG, "statements": ["I am an adult"]},
    {
        "kind": "questionnaire",
        "name": "lunch",
        "title": "Food",
        "questions": [
            {"kind": "choice", "name": "dish", "text": "Which dish?", "options": ["Soup", "Fish"]},
            {"kind": "likert", "name": "taste", "text": "Tasty?", "labels": ["Bad", "Good"]},
            {"kind": "number", "name": "time", "text": "How long?", "unit": "hours"},
        ],
    },
    {
        "kind": "comprehension",
        "name": "check",
        "text": "You had {{ dish }}, {{ manner }}.",
        "questions": [{"name": "colour", "text": "Grass is?", "right": "green"}],
    },
    {
        "kind": "ballot",
        "name": "vote",
        "seats": 1,
        "rule": "av",
        "options": [{"name": "a", "title": "Canteen"}, {"name": "b", "title": "Bakery"}],
    },
    {"kind": "result", "name": "result"},
]
CONSENT = {"A study": "Badanie", LONG: "Pytamy o obiad.", "I am an adult": "Mam 18 lat"}
LUNCH = {"Food": "Jedzenie", "Which dish?": "Które danie?", "Soup": "Zupa", "Fish": "Ryba"}
LUNCH |= {"Tasty?": "Smaczne?", "Bad": "Złe", "Good": "Dobre", "hours": "godz."}
BALLOT = {"Canteen": "Stołówka", "Bakery": "Piekarnia"}
POLISH = CONSENT | LUNCH | BALLOT | {"green": "zielona", "quickly": "szybko"}
POLISH["You had {{ dish }}, {{ manner }}."] = "Było: {{ dish }}, {{ manner }}."


@pytest.fixture
def trial():
    trial = Trial(*STEPS, arms=[{"name": "fast", "values": {"manner": "quickly"}}])
    assert translate(trial.staff(), trial.manage("languages"), POLISH).status_code == 302
    trial.study.refresh_from_db()
    return trial


def draft(trial):
    trial.study.refresh_from_db()
    return designing.draft_of(trial.study)


def test_a_participant_reads_the_launched_translation_and_the_data_keeps_the_original(trial):
    assert "Badanie" not in read(trial.url("start"), "pl")
    assert "Polski: 2 texts have no translation" in trial.staff().get(trial.manage("launch")).text
    designing.launch(trial.study, None)
    translate(trial.staff(), trial.manage("languages"), POLISH | {"Soup": "Barszcz"})

    client, here = Client(headers={"Accept-Language": "pl"}), trial.url("page")
    assert_reads(client.post(trial.url("start"), follow=True).text, CONSENT)
    page = client.post(here, {"page": "consent", "consent": "yes", "ticked": 0}, follow=True).text
    assert_reads(page, LUNCH)
    assert '<div class="prose" lang="en"><p>How long?' in page
    answers = {"page": "lunch", "dish": "soup", "taste": 5, "time": 1}
    assert "Było: Zupa, szybko." in client.post(here, answers, follow=True).text
    page = client.post(here, {"page": "check", "colour": "Zielona"}, follow=True).text
    assert_reads(page, BALLOT)
    box = re.search(r'name="(choice-\d+)"', page)[1]
    page = client.post(here, {"page": "vote", "do": "cast", box: "a"}, follow=True).text
    assert_reads(page, BALLOT)
    assert "Canteen" in read(here, "de", client)

    data = datasets.load(trial.study, "real")
    row = data.frame.loc[Participant.objects.get().pk]
    assert (row["dish"], row["check_passed"], row["page_language"]) == ("soup", True, "pl de")
    assert data.variables["dish"].levels == {"soup": "Soup", "fish": "Fish"}
    assert [line[-1] for line in tables.page_times(data).rows()] == ["pl"] * 4 + ["de"]


def test_translations_are_in_the_file_the_protocol_and_the_consents_digest(trial):
    design = draft(trial)
    assert files.read_design(files.write_design(design).encode()).translations == {"pl": POLISH}
    assert designing.fingerprint(design) != designing.fingerprint(trial.design)
    assert design.steps[0].digest(design) != design.steps[0].digest(trial.design)
    protocol = trial.staff().get(trial.manage("protocol")).text
    assert 'lang="pl">Pytamy o obiad.<' in protocol


def test_a_long_text_goes_through_a_file():
    text = "One: two\n\n- three # four\n" + "word " * 400
    steps = [{"kind": "consent", "name": "consent", "text": text}]
    design = Design(
        title="no",
        steps=steps,
        language="en",
        translations={"de": {text: text.upper(), "no": "1.10"}},
    )
    assert files.read_design(files.write_design(design).encode()) == design


@pytest.mark.parametrize("piped", ["Było: {{ dish }}.", "{{ dish }} {{ manner }} {{ arm }}"])
def test_a_translation_pipes_in_what_its_original_does(trial, piped):
    original = STEPS[2]["text"]
    response = translate(trial.staff(), trial.manage("languages"), {original: piped})
    assert response.status_code == 422
    assert draft(trial).translations == {"pl": POLISH}
    from_a_file = Design(**trial.study.draft | {"translations": {"pl": {original: piped}}})
    (problem,) = designing.problems_of(trial.study, from_a_file)
    assert "Pipe in just what the original does" in problem.render(str)


def edit(trial, section, change, index=None):
    part = sections()[section]
    base = part.value_in(draft(trial).model_dump(mode="json"))
    base = base if index is None else base[index]
    drafting.save_part(trial.study, part, base | change, base)


def test_an_edited_text_is_read_in_the_original_until_its_translation_is_checked(trial):
    longer = LONG + " Thanks."
    edit(trial, "about", {"minutes": 3})
    edit(trial, "steps", {"text": longer}, 0)
    assert draft(trial).words.in_use() == {"pl": {n: t for n, t in POLISH.items() if n != LONG}}
    page = trial.staff().get(trial.manage("languages") + "?into=pl").text
    assert f"{longer} (the original has changed" in page
    assert 'value="Pytamy o obiad."' in page
    translate(trial.staff(), trial.manage("languages"), {"Food": "Jedzenie"})
    assert draft(trial).translations == {"pl": {"Food": "Jedzenie"}}


def test_translations_follow_a_renamed_question(trial):
    first, *rest = draft(trial).model_dump(mode="json")["steps"][1]["questions"]
    edit(trial, "steps", {"questions": [first | {"name": "meal"}, *rest]}, 1)
    design = draft(trial)
    assert design.words.in_use()["pl"][design.steps[2].text] == "Było: {{ meal }}, {{ manner }}."


def test_only_a_changed_translation_sets_versions_apart(trial):
    def launched(words, into):
        translate(trial.staff(), trial.manage("languages"), words, into)
        trial.answered({}, version=designing.launch(trial.study, None))
        return [each.name for each in datasets.alike(datasets.editions(trial.study, "real"))]

    assert launched(POLISH, "pl") == ["2"]
    assert launched({"Soup": "Suppe"}, "de") == ["2", "3"]
    assert launched(POLISH | {"Soup": "Barszcz"}, "pl") == ["4"]


def test_a_discussion_takes_its_studys_translations():
    words = {"Secret topic": "Tajny temat", "A pool": "Basen"}
    _trial, (one, _other) = talking(size=2, language="en", translations={"pl": words})
    page = read(one.address, "pl", one.client)
    assert_reads(page, words)
    assert 'lang="en">A bus<' in page


def test_preferences_are_asked_in_translation():
    issues = [
        {"name": "pay", "label": "Pay", "levels": ["Low", "High"]},
        {"name": "leave", "label": "Leave", "levels": ["Short", "Long"]},
    ]
    words = {"Pay": "Płaca", "Leave": "Urlop", "Low": "Niska", "Long": "Długi"}
    step = {"kind": "preferences", "name": "job", "issues": issues}
    trial = Trial(step, language="en", translations={"pl": words})
    assert trial.design.words.in_use() == {"pl": words}
    person = Person(trial)
    assert_reads(read(person.address, "pl", person.client), words)
