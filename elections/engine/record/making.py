"""Making a record. The same facts always give the same members."""

import hashlib
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from elections.engine.formats.pabulib.writing import VoterRow
from elections.engine.profile import Profile
from elections.engine.record.documents import FORMAT_VERSION, Document, spelt
from elections.engine.record.outcome import pabulib_lines, result_document, steps_document, totals
from elections.engine.result import Count

FORMAT = "cmas-record"

README = """\
This is the public record of one contest in a vote counted by CMAS.

To count it again, install CMAS and run:   cmas verify RECORD.zip
To be sure that it is the published file:  cmas verify RECORD.zip --sha256 DIGEST
To find your own ballot:                   cmas verify RECORD.zip --receipt

DIGEST is on the vote's results page.

opening.json       The rules, as fixed when voting opened. An uploaded vote has none.
settings.json      The options, rule and limits of the count, and the seed of the lot.
ballots.pb         Every ballot, in Pabulib's format. Each voter_id is a tracker.
turnout.json       How many voted online and on paper.
log.json           What the organisers did after the opening, and why.
steps.json         Each step of the count.
second_count.json  What an independent count found.
result.json        The totals and the winners.
manifest.json      The SHA-256 of each of these files.

A ballot's key is the SHA-256 of the 24 digits of its receipt, in hexadecimal. Where "trackers"
in settings.json is "key", that is its tracker. Where it is "derived", the tracker is the SHA-256
of KEY:ID, with the contest's id. An uploaded vote has numbers in place of trackers.
"""


@dataclass(frozen=True)
class Facts:
    """All that a record holds and that cannot be worked out from the ballots."""

    settings: Document
    opening: bytes | None
    turnout: Document
    log: Document
    second_count: Document
    readme: bytes = README.encode()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def tracker_in(settings: Document, key: str) -> str:
    """Unrelated from one contest to the next, for anyone who does not have the ballot's key."""
    if settings["trackers"] == "key":
        return key
    return sha256(f"{key}:{settings['contest']['id']}".encode())


def manifest_of(members: Mapping[str, bytes]) -> bytes:
    digests = {name: sha256(data) for name, data in members.items() if name != "manifest.json"}
    return spelt({"format": FORMAT, "version": FORMAT_VERSION, "sha256": digests}).encode()


def members_of(
    facts: Facts, profile: Profile, count: Count, rows: Iterable[VoterRow] | None
) -> dict[str, bytes]:
    """`rows` are in the order of their trackers. An upload has none."""
    ballots = io.BytesIO()
    ballots.writelines(map(str.encode, pabulib_lines(facts.settings, profile, count, rows)))
    members = {
        "README.txt": facts.readme,
        **({} if facts.opening is None else {"opening.json": facts.opening}),
        "settings.json": spelt(facts.settings).encode(),
        "ballots.pb": ballots.getvalue(),
        "turnout.json": spelt(facts.turnout).encode(),
        "log.json": spelt(facts.log).encode(),
        "steps.json": spelt(steps_document(count)).encode(),
        "second_count.json": spelt(facts.second_count).encode(),
    }
    result = result_document(facts.settings["contest"], count, *totals(profile))
    made_from = {name: sha256(data) for name, data in members.items()}
    members["result.json"] = spelt(result | {"made_from": made_from}).encode()
    return members | {"manifest.json": manifest_of(members)}
