"""The ready-made salary study, from consent to its report."""

from playwright.sync_api import expect

from tests.browser.steps import SLOW, click, follow, press


def state_preferences(page):
    for issue, points in (("Salary", "60"), ("Vacation", "10"), ("Stock", "30")):
        page.get_by_role("textbox", name=issue).fill(points)
    press(page, "Continue")
    for _issue in range(3):
        pad = page.locator(".curve__plot")
        pad.scroll_into_view_if_needed()
        box = pad.bounding_box()
        page.mouse.move(box["x"] + 5, box["y"] + box["height"] - 5)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 5, steps=2)
        page.mouse.up()
        press(page, "Continue")
    for radio in page.get_by_role("radio", name="Offer A").all():
        radio.dispatch_event("click")
    press(page, "Continue")
    press(page, "Confirm my answers")


def test_the_salary_study_runs_from_consent_to_report(page, phone_page, sign_in, assert_accessible):
    sign_in(page)
    follow(page, "Studies")
    follow(page, "What do you want from a job offer?")
    follow(page, "Recruit")
    phone_page.goto(page.locator(".copyable").first.inner_text())
    follow(page, "Pilot")
    page.get_by_label("How many bots").fill("4")
    page.get_by_label("Per cent who drop out").fill("0")
    page.get_by_label("Per cent who are careless").fill("0")
    page.get_by_label("How many bots").press("Enter")

    press(phone_page, "Start")
    phone_page.get_by_label("I am 18 or older.").check()
    press(phone_page, "I agree to take part")
    for _questionnaire in range(2):
        phone_page.get_by_role("radio").evaluate_all(
            "all => all.filter(r => r.value !== '-').forEach(r => r.checked = true)"
        )
        press(phone_page, "Continue")
    expect(phone_page.get_by_text("Quillon Labs")).to_be_visible()
    press(phone_page, "Continue")
    lengths = set()
    for _contract in range(2):
        lengths.add(phone_page.locator("#study-form strong").first.inner_text())
        state_preferences(phone_page)
    assert lengths == {"one year", "five years"}
    with phone_page.expect_navigation():
        phone_page.locator(".actions .button").first.click()

    expect(page.locator("[data-job]")).to_have_count(0, timeout=SLOW)
    follow(page, "Analyse")
    # The paper leaves out anyone who took under five minutes.
    expect(page.get_by_role("row", name="Too fast")).to_contain_text("1")
    follow(page, "Show the bots’ data")
    follow(page, "Salary report")
    click(page.get_by_role("button", name="Make the report"))
    expect(page.get_by_role("heading", name="Mediated against negotiated")).to_be_visible(
        timeout=SLOW
    )
    expect(page.locator(".stats > div", has_text="Worker–boss pairs")).to_contain_text("12")
    page.set_viewport_size({"width": 320, "height": 640})
    assert_accessible(page)
