"""The doubtful rows of an upload, sealed a page at a time beside the upload itself."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import batched, islice
from typing import Any, BinaryIO

from elections import stored_messages
from elections.electorate import passing_files
from elections.electorate.screening import Fate, Finding
from elections.electorate.sealing import seal, unseal
from elections.models import RollUpload

PAGE = 100


def keep_doubts(upload: RollUpload, findings: Iterable[Finding]) -> dict[str, int]:
    """Returns how many rows met each fate."""
    counts = Counter(dict.fromkeys(map(str, Fate), 0))

    def is_doubtful(finding: Finding) -> bool:
        counts[finding.fate] += 1
        return finding.fate is not Fate.NEW

    def write(output: BinaryIO) -> None:
        for page in batched(map(_row, filter(is_doubtful, findings)), PAGE):
            output.write(seal(json.dumps(page).encode()).hex().encode() + b"\n")

    passing_files.keep(upload.election, f"{upload.key}/doubts", "sealed", write)
    return dict(counts)


def doubts_on(upload: RollUpload, page: int) -> list[dict[str, Any]]:
    file = passing_files.find(upload.election, f"{upload.key}/doubts")
    if file is None:
        return []
    with file.path.open() as lines:
        line = next(islice(lines, page - 1, None), "")
    return list(json.loads(unseal(bytes.fromhex(line)))) if line else []


def _row(finding: Finding) -> dict[str, Any]:
    person = finding.person
    return {
        "line": person.line,
        "who": person.name or person.email,
        "fate": finding.fate,
        "reasons": [stored_messages.to_json(reason) for reason in finding.reasons],
    }
