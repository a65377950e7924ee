"""Real pages in Chromium. Run in a process of their own: `pytest tests/browser`.

Every page fails its test on a console error, an uncaught exception, a breach of the content
security policy, a server error or a request to another host.
"""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from dev import find_browser
from tests.browser.axe import axe_faults
from tests.browser.layout import sideways_faults
from tests.browser.steps import SLOW, click
from tests.site_process import running_site, wait_for

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
# Chromium is set up for pages that stay open, and these last a moment each.
CHEAP_PAGES = [
    "--js-flags=--max-opt=1 --min-semi-space-size=16 --no-flush-bytecode",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    # This replaces Playwright's own list, so the second line repeats what matters of that.
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,BackForwardCache,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding",
]


def database_of(site):
    return closing(sqlite3.connect(site.data / "cmas.sqlite3", timeout=30))


def wait_for_jobs(site):
    """And for mail. Far cheaper than loading a page until it shows their work."""
    unfinished = "SELECT id FROM django_tasks_database_dbtaskresult WHERE finished_at IS NULL"
    with database_of(site) as database:
        wait_for(lambda: not database.execute(unfinished).fetchall(), 600)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One `cmas demo` for the whole run: `.url`, `.email`, `.password`, `.output`."""
    with running_site("demo", tmp_path_factory.mktemp("demo") / "data") as site:
        wait_for_jobs(site)  # They count, publish and explain the examples.
        yield site
    assert "Traceback" not in site.output, site.output


@pytest.fixture(scope="session")
def browser():
    executable = find_browser()
    assert executable, "No Chromium found. Install it, or set CHROMIUM to its path."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=CHEAP_PAGES)
        yield browser
        browser.close()


@pytest.fixture
def faults():
    found = []
    yield found
    assert not found


@pytest.fixture
def open_page(browser, site, faults):
    """Open a page with its own cookies. Options such as `java_script_enabled` go to Playwright."""
    contexts, refused_sockets = [], []

    def on_console(message):
        # Chromium reports a 4xx answer as an error, even a form that is shown again on purpose.
        if message.type != "error" or "responded with a status of 4" in message.text:
            return
        # So too the refusal of a socket that tries a room which has just ended. htmx echoes it.
        if "response code: 403" in message.text:
            refused_sockets.append(message.page)
        elif message.text in ("Event", "[object Event]") and message.page in refused_sockets:
            refused_sockets.remove(message.page)
        else:
            faults.append(message.text)

    def on_response(response):
        is_asset = response.request.resource_type not in ("document", "fetch", "xhr")
        if response.status >= 500 or (is_asset and response.status >= 400):
            faults.append(f"Status {response.status} for {response.url}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"Request to another host: {request.url}")

    def open_page(**options):
        context = browser.new_context(**{"base_url": site.url, "locale": "en-GB"} | options)
        contexts.append(context)
        context.set_default_timeout(60_000)  # The tests share two cores with everything else.
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", on_request)
        context.on("response", on_response)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone_page(open_page):
    return open_page(**PHONE)


def type_password(page, email, password):
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Password", exact=True).fill(password)
    click(page.get_by_role("button", name="Sign in"))


@pytest.fixture(scope="session")
def sign_in(site):
    """Be the demo's organiser. Tests share the session, so one that signs out needs its own."""
    cookies = []

    def sign_in(page):
        page.context.add_cookies(cookies)
        page.goto("/sign-in/")
        if "/sign-in/" in page.url:
            type_password(page, site.email, site.password)
            page.get_by_role("button", name="Sign out").wait_for()
            cookies[:] = [each for each in page.context.cookies() if "session" in each["name"]]

    return sign_in


def choose_from_menu(page, name):
    """Follow a link of the staff menu, opening whatever it is folded into."""
    menu = page.get_by_role("navigation", name="Main menu")
    link = page.get_by_role("link", name=name, exact=True, include_hidden=True)
    menu.locator(link).wait_for(state="attached")
    page.wait_for_load_state()
    if not menu.locator(link).is_visible():
        menu.locator(":scope, li").filter(has=link).locator("> [popovertarget]:visible").click()
    click(menu.locator(link))


@pytest.fixture(scope="session")
def assert_accessible():
    """axe finds nothing, in the light theme or the dark, and the page does not scroll sideways."""
    good_looks = set()

    def faults_of(page):
        page.wait_for_load_state()
        return axe_faults(page, good_looks) + sideways_faults(page)

    def assert_accessible(page):
        try:
            found = faults_of(page)
        except Error:  # A page reloads itself when its job ends, and takes axe with it.
            expect(page.locator("[data-job]")).to_have_count(0, timeout=SLOW)
            found = faults_of(page)
        assert not found, "\n".join([page.url, *found])

    return assert_accessible
