"""`cmas verify`, which needs no database."""

import hashlib
import io
import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from elections.cli.flags import TimeLimit
from elections.receipts import DIGITS, digits_of, tracker_of
from foundation.messages import InputError
from foundation.terminal import AsJson, printable, refusing_bad_input, working

commands = typer.Typer()

NOT_FOUND = (
    "No ballot in this record has your receipt’s tracker. Check the digits, and that this is a "
    "part of the ballot that you marked. A ballot that you replaced is not in the record."
)


@commands.command()
def verify(
    record: Annotated[Path, typer.Argument(help="The ZIP file from a results page.")],
    sha256: Annotated[
        str | None, typer.Option(metavar="DIGEST", help="The fingerprint on the results page.")
    ] = None,
    receipt: Annotated[
        bool, typer.Option("--receipt", help="Ask for your receipt, and find your ballot.")
    ] = False,
    time_limit: TimeLimit = 1800.0,
    as_json: AsJson = False,
) -> None:
    """Count a public record again. Status 0 if it agrees, 1 if not, 2 if it is no record."""
    from elections.engine.record.documents import Difference

    with refusing_bad_input(record):
        report: dict[str, Any] = {"file": str(record), "sha256": _digest(record)}
        expected = None if sha256 is None else _checked_digest(sha256)
        key = _ask_for_receipt() if receipt else None
        try:
            with working(f"Checking {record.name}"):
                report |= _check(record, report["sha256"], expected, key, time_limit)
        except Difference as difference:
            report["difference"] = str(difference)
    report["agrees"] = report["difference"] is None
    if as_json:
        print(json.dumps(report))
    else:
        print("\n".join(map(printable, _lines(report, is_pinned=expected is not None))))
    raise typer.Exit(0 if report["agrees"] else 1)


def _digest(record: Path) -> str:
    if not record.is_file():
        raise InputError("There is no such file. Give the record’s ZIP file, as downloaded.")
    try:
        with record.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError("It cannot be read: %(cause)s.", cause=error.strerror) from error


def _checked_digest(typed: str) -> str:
    digest = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise InputError("--sha256 takes 64 characters, each from 0 to 9 or a to f.")
    return digest


def _ask_for_receipt() -> str:
    """Never an argument, which the shell would keep in its history."""
    if sys.stdin.isatty():
        typed = typer.prompt("Your receipt number (not shown)", hide_input=True, err=True)
    else:
        typed = sys.stdin.readline()
    if (found := len(digits_of(typed))) != DIGITS:
        raise InputError("A receipt number has 24 digits, and this has %(found)s.", found=found)
    return tracker_of(typed)


def _check(
    record: Path, digest: str, expected: str | None, key: str | None, time_limit: float
) -> dict[str, Any]:
    from elections.engine.record.archive import read_archive
    from elections.engine.record.ballots import find_ballot
    from elections.engine.record.checking import check_record
    from elections.engine.record.documents import Difference
    from elections.engine.record.making import sha256, tracker_in

    if expected not in (None, digest):
        raise Difference("This is not the published file: its SHA-256 is %(found)s.", found=digest)
    members = read_archive(record)
    checked = check_record(members, time_limit)
    settings, opening = checked.facts.settings, checked.facts.opening
    contest = settings["contest"]
    report = {
        "difference": None,
        "vote": settings["vote"],
        "contest": contest["title"] or contest["district"],
        "rule": contest["method"]["rule"],
        "titles": {option["id"]: option["title"] for option in contest["options"]},
        "opening_sha256": opening and sha256(opening),
        **{name: checked.result[name] for name in ("voters", "winners", "cost", "tie", "verdict")},
    }
    if key is not None:
        tracker = tracker_in(settings, key)
        ballot = find_ballot(io.BytesIO(members["ballots.pb"]), tracker)
        report |= {"tracker": tracker, "ballot": ballot}
        if ballot is None:
            report["difference"] = NOT_FOUND
    return report


def _lines(report: dict[str, Any], *, is_pinned: bool) -> list[str]:
    if "vote" not in report:
        return [f"{report['file']} DOES NOT AGREE.", f"First difference: {report['difference']}"]
    vote, titles = report["vote"], report["titles"]
    lines = [
        ": ".join(filter(None, [vote["title"], report["contest"]])),
        f"The record agrees with a new count of its {report['voters']:,} ballots.",
    ]
    if vote["rehearsal"]:
        lines.append("This was a rehearsal, with test ballots.")
    if vote["open_poll"]:
        lines.append("This was an open poll: nobody checked who voted.")
    if report["verdict"]:
        lines += ["", f"The motion’s outcome: {report['verdict']['outcome']}"]
    else:
        lines += ["", f"Winners: {len(report['winners'])}"]
        lines += [f"  {titles[winner]}" for winner in report["winners"]]
    lines += ["", f"SHA-256 of the record:       {report['sha256']}"]
    lines.append(f"SHA-256 of the sealed rules: {report['opening_sha256'] or 'none (an upload)'}")
    if not is_pinned:
        lines.append("To be sure that this is the published record, compare with the results page.")
    if "tracker" in report:
        lines += ["", f"Your tracker: {report['tracker']}"]
        lines.append(report["difference"] or "Your ballot is in the record, with these points:")
        lines += [f"  {titles[key]}: {points}" for key, points in (report["ballot"] or {}).items()]
    return lines
