"""Every page that the URL walk declares, in Chromium. Too slow for CI, so it is run by name:

    pytest -s tests/browser/every_page.py

`PAGES=regex` keeps to the URLs whose names match. Pages are drawn by Django's test client and
handed to the browser, which opens no connection.
"""

import os
import re
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.db import transaction
from django.urls import reverse
from playwright.sync_api import sync_playwright

from dev import find_browser
from foundation.access.permissions import Role
from tests.browser.conftest import PHONE, axe_faults
from tests.browser.layout import ZOOMED, focus_faults, mirror_faults, sideways_faults
from tests.cmas_site.test_every_url import browser_of, declared, organisation  # noqa: F401
from tests.foundation.access.factories import make_member
from tests.url_walk import ANYONE

DESKTOP = {"width": 1280, "height": 720}
ORIGIN = "http://127.0.0.1"


def answer_to(client, url):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        path = reverse(url.name, kwargs=url.kwargs)
        response = getattr(client, url.method)(path, url.data)
        if response.get("Location", "").startswith("/"):
            response = client.get(response["Location"], follow=True)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def distinct_pages(town, urls):
    """(URL's name, HTML) of whole pages, once for each set of templates."""
    owner = make_member(town, Role.OWNER)
    for study in town.studies.all():
        study.team.add(owner)
    stranger, staff, pages = browser_of(None), browser_of(owner), {}
    for url in urls:
        response = answer_to(stranger if url.who == ANYONE else staff, url)
        if not response.streaming and response.content.lstrip()[:9].lower() == b"<!doctype":
            templates = frozenset(template.name for template in response.templates)
            pages.setdefault(templates or url.name, (url.name, response.text))
    return list(pages.values())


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
def test_every_page_passes_axe_zooms_and_mirrors(organisation, declared):  # noqa: F811
    urls = [url for url in declared if re.search(os.environ.get("PAGES", ""), url.name)]
    urls.sort(key=lambda url: url.who != ANYONE)
    pages, faulty = distinct_pages(organisation, urls), []
    assert pages
    print(f"{len(pages)} different pages from {len({url.name for url in urls})} URLs")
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
