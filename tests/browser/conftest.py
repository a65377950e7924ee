"""Real pages in Chromium. Run in a process of their own: `pytest tests/browser`.

Every page fails its test on a console error, an uncaught exception, a breach of the content
security policy, a server error or a request to another host.
"""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from dev import find_browser
from tests.browser.layout import sideways_faults
from tests.site_process import running_site

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
RUN_AXE = "async (options) => ({ violations: (await axe.run(options)).violations })"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One `cmas demo` for the whole run: `.url`, `.email`, `.password`, `.output`."""
    with running_site("demo", tmp_path_factory.mktemp("demo") / "data") as site:
        yield site
    assert "Traceback" not in site.output, site.output


@pytest.fixture(scope="session")
def browser():
    executable = find_browser()
    assert executable, "No Chromium found. Install it, or set CHROMIUM to its path."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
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


@pytest.fixture
def sign_in(site):
    def sign_in(page):
        page.goto("/sign-in/")
        page.get_by_label("Email address").fill(site.email)
        page.get_by_label("Password", exact=True).fill(site.password)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Sign out").wait_for()

    return sign_in


def choose_from_menu(page, name):
    """Follow a link of the staff menu, opening whatever it is folded into."""
    menu = page.get_by_role("navigation", name="Main menu")
    link = page.get_by_role("link", name=name, exact=True, include_hidden=True)
    menu.locator(link).wait_for(state="attached")
    page.wait_for_load_state()
    if not menu.locator(link).is_visible():
        menu.locator(":scope, li").filter(has=link).locator("> [popovertarget]:visible").click()
    menu.locator(link).click()


def axe_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    found = []
    # Only colours differ between the themes, so one of them needs only those rules.
    for theme, rules in (("dark", COLOUR_RULES), ("light", AXE_RULES)):
        page.emulate_media(color_scheme=theme)
        # Preloading would fetch stylesheets in a way that the page itself never does.
        options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
        found += [
            f"{theme}, {rule['id']}: {node['html'][:200]} {node['failureSummary']}"
            for rule in page.evaluate(RUN_AXE, options)["violations"]
            for node in rule["nodes"]
        ]
    return found


@pytest.fixture(scope="session")
def assert_accessible():
    """axe finds nothing, in the light theme or the dark, and the page does not scroll sideways."""

    def assert_accessible(page):
        page.wait_for_load_state()
        found = axe_faults(page) + sideways_faults(page)
        assert not found, "\n".join([page.url, *found])

    return assert_accessible
