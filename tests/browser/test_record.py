import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.steps import click
from tests.site_process import cmas

RESULT = "/votes/de0000000002/results/"


@pytest.fixture
def other_site(tmp_path):
    """The address at which `tmp_path` is served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_visitor_downloads_a_record_that_verifies(site, phone_page, assert_accessible):
    page, example = phone_page, site.data / "example-record.zip"
    page.goto(RESULT)
    page.get_by_text("Show this result on your own website").click()
    assert_accessible(page)
    digest = page.locator("[data-record-digest]").inner_text()
    with page.expect_download() as download:
        click(page.get_by_role("link", name="Download the record"))
    assert hashlib.sha256(download.value.path().read_bytes()).hexdigest() == digest
    assert cmas("verify", example, "--sha256", digest).returncode == 0

    click(page.get_by_role("link", name="Download the result and the ballots"))
    assert_accessible(page)
    page.goto(RESULT)
    click(page.get_by_role("link", name="Find your ballot in the record"))
    page.get_by_label("Your receipt number").fill("1" * 24)
    click(page.get_by_role("button", name="Find my ballot"))
    expect(page.get_by_text("No ballot has this receipt")).to_be_visible()
    assert_accessible(page)


def test_the_snippet_shows_the_winners_on_another_site(
    other_site, tmp_path, page, phone_page, assert_accessible
):
    page.goto(RESULT)
    snippet = page.get_by_label("Copy this code into your page").input_value()
    head = '<meta charset="utf-8"><link rel="icon" href="data:,">'
    (tmp_path / "index.html").write_text(head + snippet, "utf-8")
    page.goto(other_site)
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("columnheader", name="Winners")).to_be_visible()
    phone_page.goto(page.locator("iframe").get_attribute("src"))
    assert_accessible(phone_page)
