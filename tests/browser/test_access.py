import pytest
from playwright.sync_api import expect

from tests.browser.conftest import choose_from_menu
from tests.site_process import running_site, wait_for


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
            page.get_by_role("link", name=link).click()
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


def test_signing_in_and_out_needs_no_javascript(open_page, sign_in):
    page = open_page(java_script_enabled=False)
    sign_in(page)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_printed_link_sets_up_a_real_site_once(page, tmp_path, assert_accessible):
    with running_site("serve", tmp_path / "data") as real:
        page.goto(real.setup_link)
        assert_accessible(page)
        page.get_by_label("Your name").fill("First Owner")
        page.get_by_label("Email address").fill("owner@example.org")
        page.get_by_label("New password", exact=True).fill("plum kettle harbour")
        page.get_by_label("New password again").fill("plum kettle harbour")
        page.get_by_label("Name of the organisation").fill("Łódź <b>Rowing</b> Club")
        page.get_by_label("Time zone").select_option("Europe/Warsaw")
        page.get_by_role("button", name="Finish setting up").click()
        expect(page.get_by_role("banner")).to_contain_text("Łódź <b>Rowing</b> Club")
        expect(page.get_by_role("banner")).not_to_contain_text("Demo")
        assert page.goto(real.setup_link).status == 404


def test_fixtures_notice_an_inline_style_and_an_unlabelled_field(page, faults, assert_accessible):
    page.goto("/sign-in/")
    page.evaluate("document.querySelector('main').innerHTML += '<input style=\"color: red\">'")
    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
    assert "Content Security Policy" in wait_for(lambda: faults, seconds=5)[0]
    faults.clear()
