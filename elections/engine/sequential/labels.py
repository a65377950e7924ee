"""One set of preference labels from many raters, in which each taste keeps its share.

A prompt is a round, its responses are the alternatives, and those who rated it are present.
"""

import hashlib
import io
import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from elections.engine.sequential.deciding import decide
from elections.engine.sequential.rounds import Round
from elections.engine.sequential.sizes import check_counts, check_shapes
from elections.engine.sequential.steps import Decisions
from foundation.messages import InputError, _
from foundation.tables.text import decode_in_pieces, empty_file, excerpt, storable

MAX_BYTES = 1_000_000_000
MAX_RESPONSES = 1_000
LONGEST_LINE = 10_000_000
RATER_KEYS = ("rater", "rater_id", "annotator", "annotator_id", "worker", "worker_id", "user_id")


class Label(NamedTuple):
    """The prompt and responses are JSON text, since each may be a string or a conversation."""

    rater: str
    prompt: str | None
    chosen: str
    rejected: str


@dataclass(frozen=True)
class Aggregate:
    lines: tuple[str, ...]
    decisions: Decisions
    by_majority: Decisions


def read_labels(data: bytes, rater_key: str | None = None) -> list[Label]:
    labels: list[Label] = []
    texts: dict[str, str] = {}
    encode = json.JSONEncoder(sort_keys=True, ensure_ascii=False).encode

    def once(value: object) -> str:
        text = encode(value)
        return texts.setdefault(text, text)

    # Not `splitlines`, which also splits at characters that a JSON string may hold.
    pieces = decode_in_pieces(io.BytesIO(data), LONGEST_LINE)
    lines = (text for piece in pieces for text in io.StringIO(piece, newline=None))
    for line, text in enumerate(lines, 1):
        if text.isspace():
            continue
        record = _record(text, line)
        rater_key = rater_key or _find_rater_key(record, line)
        rater = _field(record, rater_key, (str, int), line)
        chosen, rejected = (
            once(_field(record, key, (str, list, dict), line)) for key in ("chosen", "rejected")
        )
        if chosen == rejected:
            raise InputError(_("The chosen and the rejected response are the same."), line=line)
        prompt = None
        if "prompt" in record:
            prompt = once(_field(record, "prompt", (str, list, dict), line))
        if labels and (prompt is None) != (labels[0].prompt is None):
            raise InputError(_("Give a “prompt” on every line, or on none."), line=line)
        if not (name := unicodedata.normalize("NFC", storable(str(rater), line).strip())):
            raise InputError(_("The rater’s name is empty."), line=line)
        labels.append(Label(name, prompt, chosen, rejected))
        check_counts(labels=len(labels))
    if not labels:
        raise empty_file()
    return labels


def _record(text: str, line: int) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(record := dict(pairs)) < len(pairs):
            raise InputError(_("This line gives the same key twice."), line=line)
        return record

    try:
        record = json.loads(text, object_pairs_hook=without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        template = _("This is not one whole JSON object. Write one label on each line.")
        raise InputError(template, line=line)
    return without_repeats([(key.strip().casefold(), value) for key, value in record.items()])


def _find_rater_key(record: dict[str, Any], line: int) -> str:
    found = [key for key in RATER_KEYS if key in record]
    if len(found) != 1:
        template = _("It is not clear who rated this. Name the rater’s key with --rater-key.")
        raise InputError(template, line=line)
    return found[0]


def _field(record: dict[str, Any], key: str, kinds: tuple[type, ...], line: int) -> object:
    value = record.get(key.casefold())
    if type(value) not in kinds:
        raise InputError(_("“%(key)s” is missing, or is not text."), key=excerpt(key), line=line)
    return value


def aggregate(labels: Sequence[Label], rule: str, *, each_pair: bool = False) -> Aggregate:
    """With `each_pair`, or without prompts, every pair of responses is a round of its own."""
    groups: defaultdict[object, list[Label]] = defaultdict(list)
    for label in labels:
        by_pair = each_pair or label.prompt is None
        groups[label.prompt, by_pair and frozenset((label.chosen, label.rejected))].append(label)
    check_counts(rounds=len(groups))
    check_shapes(
        (len(_responses(group)), len({label.rater for label in group})) for group in groups.values()
    )
    rounds = [_round(group) for group in groups.values()]
    decisions = decide(rounds, rule, accounts=False)
    lines = (
        line
        for group, winner in zip(groups.values(), decisions.winners, strict=True)
        for line in _lines(group, winner)
    )
    return Aggregate(tuple(lines), decisions, decide(rounds, "majority", accounts=False))


def _responses(group: list[Label]) -> set[str]:
    responses = {response for label in group for response in (label.chosen, label.rejected)}
    if len(responses) > MAX_RESPONSES:
        template = _("The prompt %(prompt)s has more than %(most)s responses.")
        raise InputError(template, prompt=excerpt(group[0].prompt), most=MAX_RESPONSES)
    return responses


def _round(group: list[Label]) -> Round:
    """A rater approves the responses that they chose and never rejected."""
    approvals: defaultdict[str, set[str]] = defaultdict(set)
    for label in group:
        approvals[label.rater].add(label.chosen)
    for label in group:
        approvals[label.rater].discard(label.rejected)

    # The alphabet would give every tie to one style, and the file's order to one rater.
    def lot(response: str) -> bytes:
        return hashlib.sha256(ascii((group[0].prompt, response)).encode()).digest()

    return Round.of(sorted(_responses(group), key=lot), approvals)


def _lines(group: list[Label], winner: str | None) -> Iterator[str]:
    """Only comparisons that some rater really made."""
    prompt = "" if group[0].prompt is None else f'"prompt": {group[0].prompt}, '
    for rejected in dict.fromkeys(label.rejected for label in group if label.chosen == winner):
        yield f'{{{prompt}"chosen": {winner}, "rejected": {rejected}}}\n'
