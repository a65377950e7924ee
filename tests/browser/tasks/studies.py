"""Taking part in a study."""

import json
import re

from playwright.sync_api import expect

from tests.browser.keyboard import Inspector
from tests.browser.test_keyboard import printed
from tests.studies.questions.examples import KINDS, asked
from tests.studies.questions.examples import page as questionnaire
from tests.studies.taking.people import CONSENT


def test_joining_a_study_and_withdrawing(site, open_page):
    person = Inspector(open_page, printed(site, "studies/"))
    person.send("Start")
    person.tick("I am 18 or older.")
    person.tick("my ballot is kept")
    person.send("I agree to take part")
    expect(person.named("heading", "Before you start")).to_have_count(0)
    person.send("Withdraw from the study")
    person.send(re.compile("withdraw", re.IGNORECASE))
    person.sees("withdrawn")


def launch(staff, *steps):
    design = json.dumps({"title": "Every question", "steps": steps}).encode()
    staff.goto("/manage/larkhaven/studies/load/")
    file = {"name": "study.yaml", "mimeType": "text/yaml", "buffer": design}
    staff.locator("[type=file]").set_input_files(file)
    staff.get_by_role("button", name="Load the file").click()
    staff.get_by_role("link", name="Check and launch").click()
    staff.get_by_role("button", name="Launch now").click()
    return staff.locator(".copyable").inner_text()


def test_answering_every_kind_of_question(page, sign_in, open_page):
    questions = [asked(kind, f"my_{kind}") for kind in KINDS]
    questions += [
        asked("one", "my_optional", optional=True),
        asked("text", "my_secret", can_decline=True),
    ]
    echo = "{{ my_likert }}, {{ my_ladder }}, {{ my_one }}, {{ my_slider }}, {{ my_text }}."
    debrief = {"kind": "debrief", "name": "debrief", "text": f"You said {echo}"}
    sign_in(page)
    person = Inspector(open_page, launch(page, CONSENT, questionnaire(*questions), debrief))
    person.send("Start")
    person.send("I agree to take part")
    person.send("Continue")
    expect(person.page.locator(".notice--error")).to_be_focused()
    person.press("About my_likert?")

    def control(kind, role, name=None):
        return person.named("group", f"About my_{kind}?").get_by_role(role, name=name)

    def use(control, *keys):
        person.reach(control)
        person.keys(*keys)

    person.choose(control("likert", "radio", "5"))
    person.choose(control("ladder", "radio", "7"))
    for row in control("matrix", "radio", "2").all():
        person.choose(row)
    person.choose(control("one", "radio", "Cherry"))
    use(control("several", "checkbox", "None of these"), "Space")
    use(control("several", "checkbox", "Apple"), "Space")
    expect(control("several", "checkbox", "None of these")).not_to_be_checked()
    use(control("whole", "textbox"), *"40")
    use(control("decimal", "textbox"), *"2.5")
    use(control("slider", "slider"), "End", "ArrowLeft")
    use(control("text", "textbox"), *"Pears")
    use(control("points", "textbox", "Apple"), "4", "Tab", "6")
    person.sees("Points left: 0")
    for fruit in ("Cherry", "Apple", "Blood orange"):
        use(control("ranking", "button", fruit), "Enter")
    use(control("top", "button", "Cherry"), "Space")
    person.choose(control("optional", "radio", "Apple"))
    person.press("Clear my answer")
    person.keeps_focus()
    expect(control("optional", "radio", "Apple")).not_to_be_checked()
    use(control("secret", "checkbox", "Prefer not to say"), "Space")
    person.send("Continue")
    person.sees("You said 5, 7, Cherry, 0.9, Pears.")
    person.send("Continue")
    person.sees("Thank you for taking part")
