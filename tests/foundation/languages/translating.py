"""Using the page on which organisers translate, and reading what citizens then get."""

import html
import re

from django.test import Client
from django.utils.html import strip_tags


def filled_in(page, words, written_in="en"):
    """The form as a browser sends it, with `words` typed in by label."""
    data = dict(re.findall(r'name="([\w-]+-of)" value="(\w+)"', page.text))
    for name, label in re.findall(r'<label[^>]* for="id_([\w-]+)">(.*?)</label>', page.text):
        data[name] = words.get(html.unescape(label), "")
    return data | {"written_in": written_in}


def translate(client, address, words, into="pl"):
    address += f"?into={into}"
    return client.post(address, filled_in(client.get(address), words))


def read(address, language, client=None):
    response = (client or Client()).get(address, headers={"Accept-Language": language}, follow=True)
    assert response.status_code == 200
    return response.text


def assert_reads(page, words):
    """Every translation is on the page, and no original is."""
    seen = html.unescape(strip_tags(page[page.index("<main") : page.index("</main>")]))
    missing = [text for text in words.values() if text not in seen]
    left = [name for name in words if re.search(rf"\b{re.escape(name)}\b", seen)]
    assert not missing, missing
    assert not left, left
