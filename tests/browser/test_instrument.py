import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import click


def sweep(page, heights):
    """One quick stroke of a finger, through evenly spaced heights from 0 to 1."""
    page.locator(".curve__pad").scroll_into_view_if_needed()
    plot = page.locator(".curve__plot").bounding_box()
    screen = page.context.new_cdp_session(page)
    for place, height in enumerate(heights):
        across = 0.05 + 0.9 * place / (len(heights) - 1)
        finger = {
            "x": plot["x"] + across * plot["width"],
            "y": plot["y"] + (1 - height) * plot["height"],
        }
        kind = "touchMove" if place else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def numbers(page):
    return [int(box.input_value() or 0) for box in page.get_by_role("textbox").all()]


def test_a_curve_drawn_by_touch_and_keyboard_survives_a_reload(site, phone_page, assert_accessible):
    page = phone_page
    page.goto(re.search(r"Haggle over a job offer: (\S+)", site.output)[1])
    click(page.get_by_role("button", name="Open my private page"))
    for issue, points in [("Salary", "60"), ("Vacation", "30"), ("Stock", "30")]:
        page.get_by_role("textbox", name=issue).fill(points)
    expect(page.get_by_text("20 too many")).to_be_visible()
    click(page.get_by_role("button", name="Make it 100"))
    assert numbers(page) == [50, 25, 25]
    click(page.get_by_role("button", name="Continue"))

    expect(page.get_by_role("slider")).to_have_count(10)
    sweep(page, [0, 0.6, 0.9, 0.9])
    expect(page.get_by_text("Saved.")).to_be_visible()
    drawn = numbers(page)
    assert drawn == pytest.approx([0, 20, 40, 60, 70, 80, 90, 90, 90, 90], abs=1)
    page.reload()
    assert numbers(page) == drawn

    page.get_by_role("slider").last.focus()
    for key in ["End", "ArrowLeft", "End", "ArrowDown", "Shift+ArrowUp"]:
        page.keyboard.press(key)
    page.reload()  # Sooner than the next save.
    expect(page.get_by_role("slider").last).to_have_attribute("aria-valuenow", "100")
    assert numbers(page) == [*drawn[:8], 96, 100]
    assert_accessible(page)
