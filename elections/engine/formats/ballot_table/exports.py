"""What survey tools and spreadsheets put around the ballots: extra headings, drafts, totals."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from elections.engine.formats.ballot_table.columns import ABOUT_THE_VOTER, Column
from elections.engine.formats.checks import no_ballots
from foundation.messages import Message, _
from foundation.tables import Row, Table, plain_words
from foundation.tables.table import is_total_label


@dataclass(frozen=True)
class Tool:
    """Its own headings count only in its exports: elsewhere “Progress” may be a party."""

    telltales: frozenset[str]
    headings: re.Pattern[str]
    uncast: dict[str, Callable[[str], bool]]
    """By heading, whether a cell shows that the response is a draft or a trial."""


QUALTRICS = Tool(
    frozenset({"recordeddate", "distributionchannel", "durationinseconds", "finished"}),
    re.compile(
        r"status|responsetype|progress|duration(inseconds)?|finished|recordeddate|recipient\w+"
        r"|external(data)?reference|location(latitude|longitude)|distributionchannel|userlanguage"
        r"|q(recaptcha|relevantid|ballotbox)\w*"
    ),
    {
        "finished": lambda cell: cell.lower() in ("false", "0"),
        "status": lambda cell: cell.lower() in ("survey preview", "survey test", "spam"),
        "distributionchannel": lambda cell: cell.lower() in ("preview", "test"),
    },
)
LIMESURVEY = Tool(
    frozenset({"lastpage", "startlanguage", "submitdate", "datesubmitted"}),
    re.compile(
        r"submitdate|lastpage|startlanguage|seed|datestamp|datestarted|datelastaction|ipaddr"
        r"|refurl|referrerurl|(total|interview|group|question)time\w*"
    ),
    dict.fromkeys(("submitdate", "datesubmitted"), lambda cell: cell in ("", "N")),
)
MICROSOFT_QUIZ = Tool(
    frozenset({"totalpoints", "quizfeedback"}), re.compile(r"(points|feedback)\w+"), {}
)
TOOLS = (QUALTRICS, LIMESURVEY, MICROSOFT_QUIZ)


def columns_of(table: Table) -> tuple[list[Column], list[Message]]:
    """The columns, without a tool's own and without rows that are not cast ballots."""
    headings, rows, notes = table.header.cells, table.rows, []
    keys = [plain_words(heading).replace(" ", "") for heading in headings]
    tools = [tool for tool in TOOLS if len(tool.telltales.intersection(keys)) > 1]
    rows = [row for row in rows[:2] if not row.cells[0].startswith('{"ImportId"')] + rows[2:]
    if rows and rows[0].cells != headings and _holds_labels(rows[0], keys):
        headings, rows = _labelled(headings, rows[0].cells, keys, tools), rows[1:]
    if ABOUT_THE_VOTER.intersection(keys):  # else a full ballot of names equals the headings
        rows = [row for row in rows if row.cells != table.header.cells and not _is_ruling(row)]
    if rows and is_total_label(next(filter(None, rows[-1].cells))):
        template = _("Line %(line)s holds totals, and was left out.")
        notes.append(Message(template, {"line": rows.pop().line}))

    cast = rows
    for tool in tools:
        for key in tool.uncast.keys() & keys:
            place = keys.index(key)
            cast = [row for row in cast if not tool.uncast[key](row.cells[place])]
    if len(cast) < len(rows):
        template = _("Responses left out because they were trials or were never sent: %(count)s.")
        notes.append(Message(template, {"count": len(rows) - len(cast)}))
    if not cast:
        raise no_ballots()
    lines = [row.line for row in cast]
    cells = zip(*(row.cells for row in cast), strict=True)
    return [
        Column(heading, column, lines)
        for heading, key, column in zip(headings, keys, cells, strict=True)
        if not _is_tools_own(heading, key, tools)
    ], notes


def _is_ruling(row: Row) -> bool:
    """Dashes that name no voter are a line drawn under the headings."""
    return not any(cell.strip("-–—=") for cell in row.cells)


def _is_tools_own(heading: str, key: str, tools: list[Tool]) -> bool:
    return not heading.endswith("]") and any(tool.headings.fullmatch(key) for tool in tools)


def _holds_labels(row: Row, keys: list[str]) -> bool:
    """Qualtrics has codes in its first row, and spells them out in a second."""
    return any(
        key in ("startdate", "responseid", "recordeddate")
        and plain_words(cell).replace(" ", "") == key
        for key, cell in zip(keys, row.cells, strict=True)
    )


def _labelled(codes: list[str], labels: list[str], keys: list[str], tools: list[Tool]) -> list[str]:
    """Q1_2, labelled “Question - Selected Choice - Option”, becomes “Question [Option]”."""
    stems = [code.rpartition("_")[0] if re.search(r"_\d+$", code) else "" for code in codes]
    shared: dict[str, list[str]] = {}
    for stem, label in zip(stems, labels, strict=True):
        lead = label.split(" - ")[:-1] if stem else []
        both = takewhile(
            lambda pair: pair[0] == pair[1], zip(shared.get(stem, lead), lead, strict=False)
        )
        shared[stem] = [part for part, _same in both]
    headings = []
    for code, label, key, stem in zip(codes, labels, keys, stems, strict=True):
        question = " - ".join(shared[stem])
        if key in ABOUT_THE_VOTER or _is_tools_own(code, key, tools) or not label:
            headings.append(code)
        elif question:
            headings.append(f"{question.replace('[', '(')} [{label[len(question) + 3 :]}]")
        else:
            headings.append(label)
    return headings
