"""Checking a record: count its ballots again, make it again, and compare every byte."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest

from elections.engine.counting import count
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.formats.checks import read_number
from elections.engine.method import Method
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import committee_score
from elections.engine.profile import Profile
from elections.engine.record.ballots import in_tracker_order, read_rows
from elections.engine.record.documents import (
    FORMAT_VERSION,
    Difference,
    Document,
    require_recounted,
)
from elections.engine.record.making import FORMAT, Facts, members_of, sha256
from elections.engine.record.opening import options_of, require_as_opened
from elections.engine.record.outcome import result_document, steps_document, totals
from elections.engine.record.turnout import require_matching
from elections.engine.result import Count
from foundation.messages import InputError, _
from foundation.tables.text import excerpt

_MALFORMED = (
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError),
    *(RecursionError, csv.Error),
)


@dataclass(frozen=True)
class Checked:
    facts: Facts
    result: Document


def check_record(members: Mapping[str, bytes], time_limit: float = 1800.0) -> Checked:
    """Raises `Difference` with the first one found, and `InputError` if it cannot tell."""
    _check_manifest(members)
    facts = Facts(
        settings=_document(members, "settings.json"),
        opening=members.get("opening.json"),
        turnout=_document(members, "turnout.json"),
        log=_document(members, "log.json"),
        second_count=_document(members, "second_count.json"),
        readme=_member(members, "README.txt"),
    )
    with _reading("settings.json"):
        contest, is_upload = facts.settings["contest"], facts.settings["vote"]["uploaded"]
        _check_amounts(contest)
        options, method = options_of(contest), Method.from_json(contest["method"])
    if not is_upload:
        with _reading("opening.json"):
            _check_opening(_document(members, "opening.json"), facts)
    with _reading("ballots.pb"):
        ballots = _member(members, "ballots.pb")
        rows = read_rows(ballots) if is_upload else in_tracker_order(read_rows(ballots))
        profile = Profile.of(options, (marks for _tracker, marks in rows))
    if not is_upload:
        with _reading("turnout.json"):
            _check_turnout(facts.turnout, profile.voters)
    with _reading("settings.json"):
        recounted = count(profile, method, time_limit)
        result = result_document(contest, recounted, *totals(profile))
        remade = members_of(facts, profile, recounted, None if is_upload else read_rows(ballots))
    with _reading("result.json"):
        stated = _document(members, "result.json")
        made_from = stated.pop("made_from")
        # The totals first: a changed ballot shows best there.
        require_recounted({"votes": stated["votes"]}, {"votes": result["votes"]})
        require_recounted(stated, result)
        require_recounted(_document(members, "steps.json"), steps_document(recounted))
    with _reading("second_count.json"):
        _check_second_count(facts.second_count, profile, recounted)
    with _reading("result.json"):
        for name, data in remade.items():
            _check_lines(name, members[name], data)
            if name not in ("result.json", "manifest.json") and made_from[name] != sha256(data):
                raise Difference(_("The result was not made from this “%(name)s”."), name=name)
    return Checked(facts, result)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """A member of any shape but the right one has been changed."""
    try:
        yield
    except (Difference, OutOfTime):
        raise
    except InputError as error:
        raise Difference(_("In “%(name)s”: %(cause)s"), name=name, cause=str(error)) from error
    except _MALFORMED as error:
        raise Difference(_("“%(name)s” is not in the form it should be."), name=name) from error


def _member(members: Mapping[str, bytes], name: str) -> bytes:
    if name not in members:
        raise Difference(_("“%(name)s” is missing."), name=name)
    return members[name]


def _document(members: Mapping[str, bytes], name: str) -> Document:
    with _reading(name):
        return json.loads(_member(members, name))


def _check_manifest(members: Mapping[str, bytes]) -> None:
    manifest = _document(members, "manifest.json")
    with _reading("manifest.json"):
        stated, digests = (manifest["format"], manifest["version"]), dict(manifest["sha256"])
    if stated != (FORMAT, FORMAT_VERSION):
        raise InputError(
            _("This record is “%(found)s”, and this CMAS reads “%(known)s”. Try a newer CMAS."),
            found=excerpt("{} {}".format(*stated)),
            known=f"{FORMAT} {FORMAT_VERSION}",
        )
    for name in sorted((digests.keys() | members.keys()) - {"manifest.json"}):
        if sha256(_member(members, name)) != digests.get(name):
            raise Difference(_("“%(name)s” does not have the digest in the manifest."), name=name)


def _check_amounts(contest: Document) -> None:
    """Before `Fraction` sees them: it would spend hours on 1e999999999."""
    method, motion = contest["method"], contest["motion"] or {}
    amounts = [option["cost"] for option in contest["options"]]
    amounts += [method["budget"], method["step"], *method["category_limits"].values()]
    for amount in filter(None, [*amounts, motion.get("majority"), motion.get("quorum_part")]):
        read_number(amount, "An amount", None)


def _check_opening(opening: Document, facts: Facts) -> None:
    trackers = "derived" if len(opening["contests"]) > 1 else "key"
    if (opening["vote"], trackers) != (facts.settings["vote"], facts.settings["trackers"]):
        raise Difference(_("The vote’s details or questions have changed since the opening."))
    require_as_opened(opening, facts.settings["contest"], facts.log)


def _check_turnout(turnout: Document, voters: int) -> None:
    require_matching(turnout)
    if voters > turnout["ballots"]:
        raise Difference(
            _("The record lists %(found)s ballots, but the box held only %(most)s."),
            found=voters,
            most=turnout["ballots"],
        )


def _check_second_count(second: Document, profile: Profile, first: Count) -> None:
    theirs, ours = set(second["winners"]), set(first.winners)
    same = theirs == ours
    if not same and first.method.rule in ("pav", "cc") and len(theirs) == len(ours):
        election = Election(profile, first.method, Deadline())
        same = committee_score(election, theirs) <= committee_score(election, ours)
    if second["agrees"] is not True or not same:
        raise Difference(_("The second count in the record does not agree with the result."))


def _check_lines(name: str, found: bytes, expected: bytes) -> None:
    if found == expected:
        return
    pairs = zip_longest(io.BytesIO(found), io.BytesIO(expected), fillvalue=b"")
    line, (one, other) = next((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    raise Difference(
        _("Line %(number)s of “%(name)s” is “%(found)s”, but should be “%(expected)s”."),
        number=line,
        name=name,
        found=_quoted(one),
        expected=_quoted(other),
    )


def _quoted(line: bytes) -> str:
    """A stranger's control characters must not reach a terminal."""
    text = line[:200].decode(errors="replace").rstrip("\n")
    return "".join(char if char.isprintable() else "\ufffd" for char in text)
