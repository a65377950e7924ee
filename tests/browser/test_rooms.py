import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.prepared import clean_environment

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


@pytest.fixture
def room(site):
    environment = clean_environment(
        CMAS_DATA=str(site.data), DJANGO_SETTINGS_MODULE="cmas_site.settings"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SET_UP], env=environment, **pipes) as process:
        yield json.loads(process.stdout.readline())
        process.communicate("\n")


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.get_by_role("button", name="Send").click()


def test_a_room_survives_a_dropped_connection_and_works_without_sockets(
    site, room, open_page, assert_accessible
):
    address, passes = room
    wired, polling = open_page(), open_page(**PHONE)
    lines, posts = [], []
    wired.route_web_socket(
        "**/socket/*", lambda line: lines.append((line, line.connect_to_server()))
    )
    wired.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    polling.add_init_script("window.WebSocket = class extends EventTarget {}")
    for page, value in zip((wired, polling), passes, strict=True):
        page.context.add_cookies([{"name": "participant", "value": value, "url": site.url}])
        page.goto(address)

    def heard(*texts):
        for page in (wired, polling):
            expect(page.get_by_role("log").locator(".verbatim")).to_have_text(list(texts))

    expect(wired.get_by_text("Here now: 2 of 2")).to_be_visible()
    say(wired, "<i>Trees</i>")
    expect(wired.get_by_label("Your message")).to_have_value("")
    assert not posts, "it went by the socket"

    for end in lines[0]:
        end.close(code=1012)
    say(polling, "Said meanwhile")
    heard("<i>Trees</i>", "Said meanwhile")
    while len(lines) < 2:
        wired.wait_for_timeout(100)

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
