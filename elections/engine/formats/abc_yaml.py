"""The `.abc.yaml` files of abcvoting. Candidates are numbered from 0.

The file is built from the parser's events as plain lists and text, so no tag is ever acted on,
no alias is expanded, and every value knows its line.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from elections.engine.formats.checks import (
    MAX_OPTIONS,
    check_limits,
    no_ballots,
    read_number,
    read_whole,
    repeated,
    unknown_option,
)
from elections.engine.profile import MAX_VOTERS, Ballots, Option, Profile
from elections.engine.source import ElectionFile
from foundation.messages import InputError, Message, _
from foundation.tables.text import check_size, decode, excerpt

MAX_YAML_BYTES = 10_000_000
MAX_NESTING = 10
KEYS = ("profile", "num_cand", "committeesize", "voter_weights", "description", "compute")
LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader


class Node(NamedTuple):
    line: int
    value: "str | list[Node] | dict[str, Node]"

    def items(self, key: str) -> "list[Node]":
        if not isinstance(self.value, list):
            raise InputError(_("In %(key)s, a list is needed here."), key=key, line=self.line)
        return self.value

    def text(self, key: str) -> str:
        if not isinstance(self.value, str):
            raise InputError(_("In %(key)s, one value is needed here."), key=key, line=self.line)
        return self.value

    def whole(self, key: str) -> int:
        return read_whole(self.text(key), key, self.line)


def read(data: bytes, filename: str) -> ElectionFile:
    check_size(len(data), MAX_YAML_BYTES)
    fields = _fields(decode(data))
    ballots = [ballot.items("profile") for ballot in fields["profile"].items("profile")]
    if not ballots:
        raise no_ballots()
    stated = fields["num_cand"].whole("num_cand") if "num_cand" in fields else None
    check_limits(options=stated or 0, rows=len(ballots))
    numbers = {str(number): number for number in range(MAX_OPTIONS if stated is None else stated)}
    choices = []
    for ballot in ballots:
        for choice in ballot:
            if (name := choice.text("profile")) not in numbers:
                raise unknown_option(name, choice.line)
            choices.append(numbers[name])
    size = max(choices, default=-1) + 1 if stated is None else stated
    if not size:
        raise InputError(_("The file lists no candidates."))
    weights, notes = _weights(fields.get("voter_weights"), len(ballots))
    return ElectionFile(
        profile=Profile(
            tuple(Option(str(number)) for number in range(size)),
            Ballots.from_rows(list(map(len, ballots)), choices, weights=weights),
        ),
        title=fields["description"].text("description") if "description" in fields else "",
        seats=fields["committeesize"].whole("committeesize") if "committeesize" in fields else None,
        notes=notes,
    )


def _weights(node: Node | None, ballots: int) -> tuple[list[int] | None, tuple[Message, ...]]:
    """Whole numbers in the same proportions, which no rule can tell from the weights given."""
    if node is None:
        return None, ()
    key = "voter_weights"
    weights = [read_number(item.text(key), key, item.line) for item in node.items(key)]
    if len(weights) != ballots:
        raise InputError(
            _("There are %(ballots)s ballots, but %(weights)s voter weights."),
            ballots=ballots,
            weights=len(weights),
            line=node.line,
        )
    scale = 1
    for weight in weights:
        scale = min(math.lcm(scale, weight.denominator), MAX_VOTERS + 1)
    if scale > MAX_VOTERS or not 0 < sum(weights) * scale <= MAX_VOTERS:
        raise InputError(
            _("As whole numbers, the voter weights must add up to between 1 and %(most)s."),
            most=MAX_VOTERS,
            line=node.line,
        )
    note = Message(_("A weight of 1 counts as %(scale)s voters."), {"scale": scale})
    return [int(weight * scale) for weight in weights], (note,) if scale > 1 else ()


def _fields(text: str) -> dict[str, Node]:
    events = yaml.parse(text, LOADER)
    try:
        documents = [
            _node(next(events), events, 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            _("This is not valid YAML (%(why)s)."),
            why=excerpt(getattr(error, "problem", None) or getattr(error, "reason", "")),
            line=mark.line + 1 if mark else None,
        ) from None
    top = documents[0].value if len(documents) == 1 else None
    if not isinstance(top, dict) or "profile" not in top:
        raise InputError(_("An abcvoting file holds one election, with a “profile” of ballots."))
    for key, node in top.items():
        if key not in KEYS:
            raise InputError(
                _("“%(key)s” is not one of: %(known)s."),
                key=excerpt(key),
                known=", ".join(KEYS),
                line=node.line,
            )
    return {
        key: node
        for key, node in top.items()
        if key == "profile" or node.value not in ("", "~", "null")
    }


def _node(event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Node:
    line = event.start_mark.line + 1 if event.start_mark else 1
    if isinstance(event, yaml.ScalarEvent):
        return Node(line, event.value)
    if isinstance(event, yaml.AliasEvent):
        raise InputError(_("YAML aliases (*name) are not read. Write the values out."), line=line)
    if depth >= MAX_NESTING:
        raise InputError(_("Lists are nested over %(most)s deep."), most=MAX_NESTING, line=line)
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return Node(line, children)
    fields: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text("YAML")
        if name in fields:
            raise repeated(name, fields[name].line, key.line)
        fields[name] = value
    return Node(line, fields)
