"""PrefLib's categorical files (`.cat`). The first category is the approved one."""

import io
import re

from elections.engine.formats.checks import (
    check_limits,
    check_lines,
    check_stated,
    no_ballots,
    read_whole,
    repeated,
    unknown_option,
)
from elections.engine.profile import MAX_VOTERS, Ballots, Option, Profile
from elections.engine.source import ElectionFile
from foundation.messages import InputError, Message, _
from foundation.tables.text import decode, excerpt

CATEGORY = re.compile(r"\{[^{}]*+\}|[^{},]++")
CATEGORIES = re.compile(rf"(?:{CATEGORY.pattern})(?:,(?:{CATEGORY.pattern}))*+")
NAME = "ALTERNATIVE NAME "

type Header = dict[str, tuple[int, str]]


def read(data: bytes, filename: str) -> ElectionFile:
    header, rows = _split(decode(data))
    options = _options(header)
    positions = {option.id: position for position, option in enumerate(options)}
    categories = _stated(header, "NUMBER CATEGORIES")
    lengths, choices, weights = [], [], []
    for line, text in rows:
        weight, approved = _ballot(line, text, positions, categories)
        weights.append(weight)
        lengths.append(len(approved))
        choices += approved
        check_limits(marks=len(choices), line=line)
    if (stated := _stated(header, "NUMBER VOTERS")) is not None:
        check_stated("NUMBER VOTERS", stated, sum(weights), header["NUMBER VOTERS"][0])
    if not any(weights):
        raise no_ballots()

    meta = {key: value for key, (_line, value) in header.items() if not key.startswith(NAME)}
    names = [value for key, value in meta.items() if key.startswith("CATEGORY NAME ")]
    notes = []
    if len(names) > 2:
        template = _("Of the file's %(count)s categories, only “%(name)s” counts as approval.")
        notes.append(Message(template, {"count": len(names), "name": excerpt(names[0])}))
    return ElectionFile(
        profile=Profile(options, Ballots.from_rows(lengths, choices, weights=weights)),
        title=meta.get("TITLE", ""),
        notes=tuple(notes),
        meta=meta,
    )


def _split(text: str) -> tuple[Header, list[tuple[int, str]]]:
    check_lines(text)
    header: Header = {}
    rows = []
    for line, content in enumerate(map(str.strip, io.StringIO(text, newline=None)), 1):
        if content.startswith("#"):
            key, colon, value = content[1:].partition(":")
            key = " ".join(key.upper().split())
            if key in header and key.startswith((NAME, "NUMBER ")):
                raise repeated(key, header[key][0], line)
            if colon:
                header[key] = line, value.strip()
        elif content:
            rows.append((line, content))
    return header, rows


def _stated(header: Header, key: str) -> int | None:
    line, text = header.get(key, (0, ""))
    return read_whole(text, key, line) if text else None


def _options(header: Header) -> tuple[Option, ...]:
    names = {
        key[len(NAME) :]: name for key, (_line, name) in header.items() if key.startswith(NAME)
    }
    stated = _stated(header, "NUMBER ALTERNATIVES")
    check_limits(options=max(len(names), stated or 0))
    if not names and not stated:
        raise InputError(_("A PrefLib file starts with lines such as “# NUMBER ALTERNATIVES: 5”."))
    if stated is not None:
        names = names or {str(number): "" for number in range(1, stated + 1)}
        check_stated("NUMBER ALTERNATIVES", stated, len(names), header["NUMBER ALTERNATIVES"][0])
    return tuple(Option(number, name=name) for number, name in names.items())


def _ballot(
    line: int, text: str, positions: dict[str, int], categories: int | None
) -> tuple[int, list[int]]:
    check_limits(options=text.count(",") // 2, line=line)
    times, _colon, listed = text.partition(":")
    listed = re.sub(r" (?![0-9])|(?<![0-9]) ", "", " ".join(listed.split()))
    if not CATEGORIES.fullmatch(listed):
        raise InputError(_("A ballot should look like “3: {1,2},{3,4}”."), line=line)
    groups: list[list[str]] = [
        group.strip("{}").split(",") if group != "{}" else [] for group in CATEGORY.findall(listed)
    ]
    if categories is not None and len(groups) != categories:
        raise InputError(
            _("This ballot has %(found)s categories, but the file says there are %(stated)s."),
            found=len(groups),
            stated=categories,
            line=line,
        )
    seen: set[str] = set()
    for group in groups:
        for name in group:
            if name not in positions:
                raise unknown_option(name, line)
        for name in sorted(seen.intersection(group)):
            raise InputError(_("This ballot puts “%(id)s” in two categories."), id=name, line=line)
        seen.update(group)
    return read_whole(times, "count", line, MAX_VOTERS), [positions[name] for name in groups[0]]
