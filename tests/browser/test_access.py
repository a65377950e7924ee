import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu, type_password
from tests.browser.steps import click
from tests.site_process import wait_for


@pytest.mark.parametrize("device", ["page", "phone_page"])
def test_account_and_error_pages_are_accessible(request, device, sign_in, assert_accessible):
    page = request.getfixturevalue(device)
    for path in ("/sign-in/", "/no-such-page/", "/set-up/spent/"):
        page.goto(path)
        assert_accessible(page)
    sign_in(page)
    for link in ("Settings", "Account", "Create an organisation", "Back", "Change your password"):
        if link in ("Settings", "Account"):
            choose_from_menu(page, link)
        else:
            click(page.get_by_role("link", name=link))
        assert_accessible(page)


def test_error_summary_takes_the_focus_and_leads_to_the_field(phone_page, assert_accessible):
    phone_page.goto("/sign-in/")
    phone_page.get_by_label("Email address").fill("not an address")
    phone_page.keyboard.press("Enter")
    expect(phone_page.get_by_role("alert")).to_be_focused()
    assert_accessible(phone_page)
    phone_page.keyboard.press("Tab")
    phone_page.keyboard.press("Enter")
    expect(phone_page.get_by_label("Email address")).to_be_focused()
    expect(phone_page.get_by_label("Email address")).to_have_value("not an address")


def test_signing_in_and_out_needs_no_javascript(open_page, site):
    page = open_page(java_script_enabled=False)
    page.goto("/sign-in/")
    type_password(page, site.email, site.password)
    click(page.get_by_role("button", name="Sign out"))
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_fixtures_notice_an_inline_style_and_an_unlabelled_field(page, faults, assert_accessible):
    page.goto("/sign-in/")
    page.evaluate("document.querySelector('main').innerHTML += '<input style=\"color: red\">'")
    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
    assert "Content Security Policy" in wait_for(lambda: page.title() and faults)[0]
    faults.clear()


def test_a_page_that_has_passed_fails_in_other_colours(page, assert_accessible):
    page.goto("/sign-in/")
    assert_accessible(page)
    for part, style, theme in [
        ("h1", "color: #333", "dark"),
        ("main", "background: #444", "light"),
        ("main", "opacity: 0.3", "light"),
    ]:
        page.locator(part).evaluate("(part, style) => part.style.cssText = style", style)
        with pytest.raises(AssertionError, match=f"{theme}, color-contrast"):
            assert_accessible(page)
        page.locator(part).evaluate("(part) => part.style.cssText = ''")
