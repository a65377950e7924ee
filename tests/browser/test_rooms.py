import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import click
from tests.prepared import clean_environment
from tests.site_process import wait_for

SET_UP = """
import json, django
django.setup()
from datetime import timedelta
from django.utils import timezone
from foundation.access.models import Organisation
from tests.deliberation.factories import Talk

talk = Talk(Organisation.objects.first(), people=2)
(room,) = talk.round(agenda="Which matters most?", ends_at=timezone.now() + timedelta(minutes=20))
passes = [talk.browser(person).cookies["participant"].value for person in range(2)]
print(json.dumps([room.get_absolute_url(), passes]), flush=True)
input()
talk.deliberation.delete()
"""
# After five seconds a page gives its socket up, and a busy machine can take that long.
MORE_PATIENCE = """
const later = setTimeout;
window.setTimeout = (act, delay, ...rest) => later(act, delay === 5000 ? 60000 : delay, ...rest);
"""


@pytest.fixture
def room(site):
    environment = clean_environment(
        CMAS_DATA=str(site.data), DJANGO_SETTINGS_MODULE="cmas_site.settings"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SET_UP], env=environment, **pipes) as process:
        yield json.loads(process.stdout.readline())
        process.communicate("\n")


class Line:
    """A page's socket to its room, which the test can cut."""

    def __init__(self, page):
        self.page, self.ends = page, ()
        page.route_web_socket("**/socket/*", self._connect)

    def _connect(self, browser):
        server = browser.connect_to_server()

        def pass_on(message):
            if "digests" in message:  # A room's first words, once its script can use the socket.
                self.ends = browser, server
            server.send(message)

        browser.on_message(pass_on)

    def wait_until_used(self):
        # Playwright delivers events only during a call.
        wait_for(lambda: self.page.wait_for_timeout(1) or self.ends)

    def cut(self):
        self.wait_until_used()
        ends, self.ends = self.ends, ()
        for end in ends:
            end.close(code=1012)


def say(page, text):
    page.get_by_label("Your message").fill(text)
    click(page.get_by_role("button", name="Send"))


def test_a_room_survives_a_dropped_connection_and_works_without_sockets(
    site, room, open_page, assert_accessible
):
    address, passes = room
    wired, polling = open_page(), open_page(**PHONE)
    line, posts = Line(wired), []
    wired.add_init_script(MORE_PATIENCE)
    wired.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    polling.add_init_script("window.WebSocket = class extends EventTarget {}")
    for page, value in zip((wired, polling), passes, strict=True):
        page.context.add_cookies([{"name": "participant", "value": value, "url": site.url}])
        page.goto(address)

    def heard(*texts):
        for page in (wired, polling):
            expect(page.get_by_role("log").locator(".verbatim")).to_have_text(list(texts))

    expect(wired.get_by_text("Here now: 2 of 2")).to_be_visible()
    line.wait_until_used()
    say(wired, "<i>Trees</i>")
    expect(wired.get_by_label("Your message")).to_have_value("")
    assert not posts, "it went by the socket"

    line.cut()
    say(polling, "Said meanwhile")
    heard("<i>Trees</i>", "Said meanwhile")
    line.wait_until_used()

    for page in (wired, polling):
        say(page, "x" * 2001)
        expect(page.get_by_role("alert")).to_contain_text("the most is 2000")
        expect(page.get_by_label("Your message")).to_have_value("x" * 2001)
    say(wired, "Back again")
    wired.get_by_role("button", name="Give everyone a turn").press("Enter")
    expect(wired.get_by_role("button", name="I have finished")).to_be_focused()
    wired.keyboard.press("Enter")
    expect(polling.get_by_text("It is your turn to speak.")).to_be_visible()
    heard("<i>Trees</i>", "Said meanwhile", "Back again")
    assert_accessible(polling)
    polling.reload()
    expect(polling.get_by_label("Your message")).to_have_value("x" * 2001)
