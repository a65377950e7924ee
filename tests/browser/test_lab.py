"""Each of the lab's models, from its form to its result."""

import io
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from lab.engine.catalogue import NAMES, model_named
from tests.browser.conftest import choose_from_menu, wait_for_jobs
from tests.browser.steps import SLOW, box, click, follow, press

LAB = "/manage/larkhaven/lab/"


def open_first_preset(page, name):
    model = model_named(name)
    click(page.get_by_role("heading", name=model.title, exact=True).get_by_role("link"))
    follow(page, next(iter(model.presets.values())).title)
    return model


def start(site, page, button="Start the run"):
    press(page, button)
    wait_for_jobs(site)
    expect(page.get_by_role("heading", name="Downloads")).to_be_visible(timeout=SLOW)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "population"])
def test_a_preset_runs_and_shows_its_case(name, site, phone_page, sign_in, assert_accessible):
    page = phone_page
    sign_in(page)
    page.goto(LAB)
    model = open_first_preset(page, name)
    start(site, page, "Run it now")
    if next(iter(model.presets.values())).sweeps:
        click(page.locator(".lab-cases a").last)
    headline = next(iter(model.measures.values())).label
    expect(page.locator(".lab-figures > div").first).to_contain_text(re.compile(r"\d"))
    expect(page.locator(".lab-figures dt").first).to_have_text(headline)
    assert_accessible(page)


def test_the_drill_is_stepped_through_by_keyboard(site, page, sign_in):
    sign_in(page)
    wait_for_jobs(site)
    page.goto(LAB + "runs/de0000001305/")
    expect(page.locator(".plot__key").first).to_have_text("Reward mix: Double collision penalty")
    room = page.locator("[data-drill]").first
    expect(room).to_contain_text("Step 0. Inside: 12. Collisions so far: 0.")
    page.get_by_role("slider", name="Step").focus()
    page.keyboard.press("ArrowRight")
    expect(room).to_contain_text("Step 1. Inside: 12.")
    second_place = room.locator(".drill__track").first.get_attribute("points").split()[1]
    person = room.locator(".drill__person").first
    assert f"{person.get_attribute('cx')},{person.get_attribute('cy')}" == second_place


def test_own_tables_outlast_an_error_and_their_run_is_compared(
    site, page, sign_in, assert_accessible
):
    sign_in(page)
    choose_from_menu(page, "Lab")
    assert_accessible(page)
    open_first_preset(page, "population")
    page.get_by_text("What the tables must hold").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the example").click()
    example = ZipFile(io.BytesIO(download.value.path().read_bytes()))
    page.get_by_label("Upload tables").set_input_files(
        [{"name": n, "mimeType": "text/csv", "buffer": example.read(n)} for n in example.namelist()]
    )
    page.get_by_label("Name (optional)").fill("Two towns")
    page.get_by_label("Setting to vary", exact=True).select_option("people")
    page.get_by_label("Values to try").fill("1000, lots")
    page.get_by_label("Repeats").fill("2")
    press(page, "Start the run")
    expect(page.get_by_role("alert")).to_contain_text("not “lots”")
    expect(box(page, example.namelist()[0])).to_be_checked()
    assert_accessible(page)

    page.get_by_label("Values to try").fill("1000, 2000")
    start(site, page)
    expect(page.get_by_text("Made-up tables")).to_have_count(0)
    assert_accessible(page)
    follow(page, "People: 2,000")
    with page.expect_download() as download:
        page.get_by_role("link", name="people.csv", exact=True).click()
    assert len(download.value.path().read_bytes().splitlines()) == 2001

    follow(page, "Compare with other runs")
    box(page, "Two towns").check()
    box(page, "Compare").last.check()
    press(page, "Compare the ticked runs")
    expect(page.get_by_role("region", name="Settings that differ")).to_contain_text("1,000; 2,000")
    assert_accessible(page)
