"""Somebody who does as the pages say, and tries again until there is an answer."""

import asyncio
import re
from collections import Counter
from html import unescape
from random import Random

from benchmarks.load.client import NO_ANSWER, Browser, Fields, Page, UnexpectedPageError

GIVE_UP_SECONDS = 240
SILENCE, ADVICE = "no answer", "told to try again"
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


def hidden_fields(page: Page) -> list[tuple[str, str]]:
    """Those of the page's own form, and not of any in its header or footer."""
    main = page.text.partition("<main")[2].partition("</form>")[0]
    return [(unescape(name), unescape(value)) for name, value in _HIDDEN.findall(main)]


class Visitor:
    def __init__(self, ports: list[int], random: Random, met: Counter[str]) -> None:
        self.ports, self.random, self.met = ports, random, met
        self.browser = Browser(random.choice(ports))

    async def visit(self, path: str, fields: Fields | None = None) -> Page:
        """The page at the end of any redirects."""
        page = await self._insist(path, fields)
        while page.status == 302:
            page = await self._insist(page.headers["location"].partition("#")[0], None)
        return page

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self.random.uniform(0.5, 1.5))

    async def _insist(self, path: str, fields: Fields | None) -> Page:
        browser = self.browser
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while True:
                try:
                    page = await (browser.post(path, fields) if fields else browser.get(path))
                except NO_ANSWER:
                    self.met[SILENCE] += 1
                    browser.port = self.random.choice(self.ports)  # As a proxy would.
                else:
                    if page.status < 500:
                        return page
                    fields = _as_advised(page, was_form=bool(fields))
                    self.met[ADVICE] += 1
                await self.pause(0.5)


def _as_advised(page: Page, *, was_form: bool) -> Fields:
    """What the error page's own button sends. Any other error page is a fault."""
    if page.status != 503 or (">Send it again<" if was_form else ">Try again<") not in page.text:
        raise UnexpectedPageError(page)
    return hidden_fields(page) if was_form else []
