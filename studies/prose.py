"""Researchers' Markdown, with earlier answers piped in as text and the study's own media."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from studies.definition.variables import DECLINED, Values

if TYPE_CHECKING:
    from studies.definition.design import Design
    from studies.models import Study

_PIPE = re.compile(r"\{\{ {0,9}([A-Za-z]\w{0,200}) {0,9}\}\}", re.ASCII)


def names_in(text: str) -> list[str]:
    """The answers and values that a text pipes in."""
    return list(dict.fromkeys(_PIPE.findall(text)))


def with_names_changed(text: str, names: Mapping[str, str]) -> str:
    return _PIPE.sub(lambda pipe: pipe[0].replace(pipe[1], names.get(pipe[1], pipe[1])), text)


def media_in(text: str) -> Iterator[str]:
    """What its pictures and videos name: an upload, or `{{name}}` for a value that names one."""
    if "![" in text:
        for block in _parsed(text, inline=False):
            yield from (_source(t) for t in block.children or () if t.type == "image")


def render(
    text: str,
    values: Values | None,
    study: "Study | None",
    design: "Design | None" = None,
    *,
    inline: bool = False,
) -> SafeString:
    """With no values, as in a protocol, an answer's place shows its name. `design` has labels."""
    known = {"values": values, "study": study, "design": design}
    html = _markdown.renderer.render(_parsed(text, inline=inline), _markdown.options, known)
    return SafeString(html)


def plain(text: str, values: Values | None = None, design: "Design | None" = None) -> str:
    """On one line and without formatting: for a codebook, or a list of errors."""
    words = []
    for block in _parsed(text, inline="\n" not in text):
        for token in block.children or ():
            if token.type == "pipe":
                words.append(_piped(token.content, values, design))
            else:
                words.append(" " if token.type.endswith("break") else token.content)
        words.append(" ")
    return " ".join("".join(words).split())


def filled(text: str, values: Values | None = None, design: "Design | None" = None) -> str:
    """For a heading, which is not Markdown."""
    return _PIPE.sub(lambda pipe: _piped(pipe[1], values, design), text)


def _piped(name: str, values: Values | None, design: "Design | None") -> str:
    if values is None:
        return f"[{name}]"
    value = values.get(name)
    if value is None or value == DECLINED:
        return gettext("(no answer)")
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(value, float):
        is_score = design and any(name in (s.name, s.scale.name) for s in design.scores.values())
        return number_format(f"{round(value, 2) if is_score else value:.15g}")
    for column in design.columns.values() if design else ():
        variable = column.variable
        if name in (column.name, variable.name):
            points = (variable.most or 0) - (variable.least or 0) + 1
            if variable.kind == "category" or len(variable.levels) == points:
                return _as_read(variable.levels.get(value, str(value)), design)
    return _as_read(str(value), design)


def _as_read(labels: str, design: "Design | None") -> str:
    return design.words.labels(labels) if design else labels


@lru_cache(maxsize=4096)
def _parsed(text: str, *, inline: bool) -> list[Token]:
    text = _PIPE.sub(r"{{\1}}", text)  # Without spaces it can stand for a picture's name.
    tokens = _markdown.parseInline(text) if inline else _markdown.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # A table's alignment, which the site's policy forbids.
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
        for child in token.children or ():
            if child.type == "link_open":  # Following a link must not cost a page of answers.
                child.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return tokens


def _read_pipe(state: StateInline, silent: bool) -> bool:
    """An answer becomes a token of its own, so nothing in it is ever read as Markdown."""
    match = _PIPE.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("pipe", "", 0).content = match[1]
        state.pos = match.end()
    return bool(match)


def _source(picture: Token) -> str:
    return unquote(str(picture.attrs["src"]))


def _show_pipe(_: object, tokens: Sequence[Token], at: int, __: object, known: Any) -> str:
    return escape(_piped(tokens[at].content, known["values"], known["design"]))


def _show_media(_: object, tokens: Sequence[Token], at: int, __: object, known: Any) -> str:
    from studies import media  # It reads texts with this module.

    name, study = _source(tokens[at]), known["study"]
    if pipe := _PIPE.fullmatch(name):
        name = _piped(pipe[1], known["values"], None)
    shown = {
        "name": name,
        "study": study,
        "file": study and media.find(study, name),
        "description": plain(tokens[at].content, known["values"], known["design"]),
    }
    return render_to_string("studies/questions/medium.html", shown).strip()


_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_markdown.inline.ruler.before("emphasis", "pipe", _read_pipe)
_markdown.add_render_rule("pipe", _show_pipe)
_markdown.add_render_rule("image", _show_media)
