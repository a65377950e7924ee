"""Organisers' Markdown. HTML in it stays text, and it loads nothing."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")


@lru_cache(maxsize=256)
def to_html(text: str, top_heading: int = 2) -> SafeString:
    """Headings start at `top_heading` and skip no level, as screen readers expect."""
    tokens = _parser.parse(text)
    above: list[str] = []
    for token in tokens:
        token.attrs.pop("style", None)  # A table's alignment, which the site's policy forbids.
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type.startswith("heading_"):
            token.tag = f"h{min(top_heading + len(above) - 1, 6)}"
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))
