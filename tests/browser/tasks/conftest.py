"""Citizens' tasks, by keyboard alone at 200%, with axe on every page.

They use up the demo's examples and are too slow for CI, so they are run by name:
`pytest tests/browser/tasks/*.py`.
"""

import re
import time

import pytest

from tests.site_process import wait_for


@pytest.fixture
def mailed_link(page, sign_in):
    """The demo sends no mail, and shows it to the organiser."""
    sign_in(page)

    def mailed_link(address):
        inbox = "/manage/larkhaven/email/"
        wait_for(lambda: address in page.request.get(inbox).text() or time.sleep(0.5))
        page.goto(inbox)
        letter = page.locator("article").filter(has_text=address).first
        return re.search(r"http://\S+", letter.inner_text())[0]

    return mailed_link
