"""The pages of scenes.py, in Chromium. Too slow for CI, so it is run by name:

    pytest -s tests/browser/every_page.py

`-k` picks a scene, and `PAGES=regex` the pages whose names match. Pages are drawn by Django's test
client and handed to the browser, which opens no connection.
"""

import os
import re
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from dev import find_browser
from tests.browser.conftest import PHONE, axe_faults
from tests.browser.layout import ZOOMED, focus_faults, mirror_faults, sideways_faults
from tests.browser.scenes import SCENES, Album

DESKTOP = {"width": 1280, "height": 720}
ORIGIN = "http://127.0.0.1"


def show(page, html):
    def answer(route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request() and path == "/page":
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        elif path.startswith("/static/") and (file := finders.find(path.removeprefix("/static/"))):
            route.fulfill(path=file)
        else:
            route.fulfill(status=204)

    page.unroute("**/*")
    page.route("**/*", answer)
    page.set_viewport_size(DESKTOP)
    page.goto(f"{ORIGIN}/page")
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")


def faults_of(page):
    found = axe_faults(page) + sideways_faults(page) + mirror_faults(page)
    page.set_viewport_size(ZOOMED["viewport"])
    found += sideways_faults(page) + focus_faults(page)
    page.set_viewport_size(PHONE["viewport"])
    return found + sideways_faults(page) + mirror_faults(page)


@pytest.mark.django_db
@pytest.mark.parametrize("scene", SCENES)
def test_every_page_passes_axe_zooms_and_mirrors(scene):
    scene(album := Album())
    assert album.pages
    pages = [each for each in album.pages.values() if re.search(os.getenv("PAGES", ""), each[0])]
    print(f"\n{scene.__name__}: {len(pages)} different pages")
    faulty = []
    # Not the `browser` fixture: Django refuses its database while Playwright's loop runs.
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.add_init_script("window.WebSocket = class extends EventTarget {}")
        for name, html in pages:
            show(page, html)
            found = dict.fromkeys(faults_of(page))
            print(name, *found or ["passes"], sep="\n    " if found else " ", flush=True)
            faulty += [name] if found else []
    assert not faulty
