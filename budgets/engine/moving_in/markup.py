"""Text from the HTML that the other platforms' editors write."""

import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "ul", "ol", "blockquote", "pre", "table", "tr", "hr"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_UNSEEN = {"script", "style"}
# Decidim exports some texts with their tags removed already, and there “a <b” is no tag.
_MARKUP = re.compile(r"</[a-z][a-z0-9]{0,9}>|<br ?/?>", re.IGNORECASE)
# No character has such a number, and the parser fails on one of thousands of digits.
_ENDLESS_REFERENCE = re.compile(r"&#[0-9]{100,};?")
# The parser searches to the end from each “<” that opens no whole tag, so those are made text.
_ATTRIBUTE = r"""\s++[\w:-]++(?:\s*+=\s*+(?:"[^<"]*+"|'[^<']*+'|[^\s<>"'=]++))?+"""
_STRAY_BRACKET = re.compile(rf"<(?!/?[a-zA-Z][\w:-]*+(?:{_ATTRIBUTE})*+\s*+/?>)")
_COMMENT = re.compile(r"<![^<>]*+>")


def plain_text(html: str) -> str:
    """Paragraphs, list items and the addresses of links are kept."""
    if not _MARKUP.search(html):
        return html
    html = _STRAY_BRACKET.sub("&lt;", _COMMENT.sub("", html))
    reader = _Reader()
    reader.feed(_ENDLESS_REFERENCE.sub("\ufffd", html))
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^•\n+", "• ", "\n".join(lines))).strip()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._link = ""
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_unseen = tag in _UNSEEN
        if tag == "a":
            self._link = dict(attrs).get("href") or ""
        breaks = {"br": "\n", "li": "\n• ", "td": " ", "th": " "}
        self.parts.append("\n\n" if tag in _BLOCKS else breaks.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False
        if tag in _BLOCKS:
            self.parts.append("\n\n")
        elif tag == "a":
            if self._link.startswith(("http://", "https://")) and self.parts[-1] != self._link:
                self.parts.append(f" ({self._link})")
            self._link = ""

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.parts.append(data.replace("\n", " "))
