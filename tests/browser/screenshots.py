"""Follows the guide's three paths on a new demo, and makes docs/images. It is run by name:

    pytest tests/browser/screenshots.py

Run it when one of these pages changes.
"""

import csv
import io
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from tests.browser import first_steps
from tests.browser.conftest import wait_for_jobs
from tests.browser.steps import click, press

IMAGES = Path(__file__).parents[2] / "docs" / "images"
WINDOW = {"width": 1000, "height": 740}
MARGIN = 20
BOTS = 150
TOPS = {
    "home": "body",
    "why": ".page-header",
    "checklist": ".page-header",
    "analysis": "h2:has-text('Planned comparisons')",
    "lab": "h2:has-text('The network')",
}
"""The element at which each picture starts."""


def keep(page, name):
    if name not in TOPS:
        return
    top = page.locator(TOPS[name]).first.evaluate("e => e.getBoundingClientRect().top + scrollY")
    clip = {"x": 0, "y": max(0, top - MARGIN), **WINDOW}
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=clip))).convert("RGB")
    picture.quantize(256).save(IMAGES / f"{name}.png", optimize=True)


def test_the_citizens_path(open_page):
    first_steps.as_a_citizen(open_page(viewport=WINDOW), keep)


def test_the_organisers_path(site, open_page):
    page = open_page(viewport=WINDOW)
    record = first_steps.as_an_organiser(site, page, keep)
    expect(page.locator("[data-winners] > li")).to_contain_text(["Skate park"])
    with ZipFile(io.BytesIO(record)) as files:
        assert b"Our first budget" in files.read("ballots.pb")


def test_the_researchers_path(site, open_page):
    page = open_page(viewport=WINDOW)
    participants = first_steps.as_a_researcher(site, page, keep, BOTS)
    assert len(list(csv.DictReader(io.StringIO(participants.decode("utf-8-sig"))))) == BOTS
    click(page.get_by_role("heading", name="Schools and transport").get_by_role("link"))
    press(page, "Start the run")
    wait_for_jobs(site)
    page.reload()
    keep(page, "lab")
