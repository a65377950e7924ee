"""A made-up city's open vote, and the check of its ballot box. Import it once Django is set up."""

import secrets
from collections.abc import Mapping
from fractions import Fraction
from random import Random

from django.db import transaction

from benchmarks.load import padding
from elections.actions.codes import derived_code
from elections.actions.options import add_options
from elections.actions.phases import open_election
from elections.actions.setting_up import create_election
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.rows import insert_voters
from elections.engine.formats.options import OptionRow
from elections.models import Election, RollUpload, Voter
from elections.receipts import tracker_of
from foundation.access.codes import hash_code
from foundation.access.models import Organisation, User

MOST_CHOICES = 10
_CATEGORIES = ("Culture", "Education", "Greenery", "Health", "Sport", "Streets", "Transport")
_SYLLABLES = [first + second for first in "bdfgklmnprstvw" for second in "aeiou"]


def open_vote(people: int, options: int = 160, others: int = 0) -> Election:
    """An approval vote on projects, in the site's one organisation, with a roll of named people.

    `people` have codes. They are spread evenly among `others`, of whom a third have voted.
    """
    town, owner = Organisation.objects.get(), User.objects.earliest("pk")
    details = {"title": "A made-up city’s budget", "timezone": "Europe/Warsaw", "currency": "PLN"}
    contest = {"budget": Fraction(10_000_000), "max_choices": MOST_CHOICES}
    election = create_election(town, owner, secrets.token_hex(6), details, contest)
    add_options(election.contests.get(), owner, _projects(options))
    _enrol(election, people, others)
    open_election(election, owner)
    election.refresh_from_db()
    if others:
        padding.add_ballots(election)
    return election


def code_of(election: Election, person: int) -> str:
    return derived_code(election.key, person)


def faults_in_the_box(election: Election, cast: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Empty if the box holds just the padding and `cast`, which gives the choices by receipt."""
    sent_here = election.ballots.exclude(binding=padding.BINDING)
    wanted = {tracker_of(receipt): choices for receipt, choices in cast.items()}
    stored = {
        tracker: tuple(sorted(key for part in marks.values() for key in part))
        for tracker, marks in sent_here.values_list("tracker", "marks")
    }
    counts = {
        "missing": len(wanted.keys() - stored.keys()),
        "without a receipt": len(stored.keys() - wanted.keys()),
        "with other choices": sum(stored.get(key, sent) != sent for key, sent in wanted.items()),
    }
    faults = [f"{number} ballots {fault}" for fault, number in counts.items() if number]
    marked, ballots = election.voters.filter(has_voted=True).count(), election.ballots.count()
    if marked != ballots:
        faults.append(f"{marked} voters marked for {ballots} ballots")
    return faults


def _projects(number: int) -> list[OptionRow]:
    """Descriptions run to 600 characters, of words that compress about as badly as prose."""
    random = Random(1)
    words = ["".join(random.choices(_SYLLABLES, k=random.randint(1, 4))) for _word in range(3000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]

    def text(fewest: int, most: int) -> str:
        return " ".join(random.choices(words, weights, k=random.randint(fewest, most))).capitalize()

    return [
        OptionRow(
            line=line,
            id=str(line),
            title=text(5, 12),
            description=text(15, 100)[:600],
            cost=Fraction(random.randrange(10, 1000) * 1000),
            categories=tuple(random.sample(_CATEGORIES, random.randint(1, 2))),
        )
        for line in range(1, number + 1)
    ]


def _enrol(election: Election, people: int, others: int) -> None:
    """The rows that an uploaded roll and its printed codes leave, without the file or the PDFs."""
    roll = election.roll_uploads.create(state=RollUpload.State.STORED, added=people + others)
    prints = Fingerprints(election.key)
    with transaction.atomic():
        if others:
            padding.skip_reference_checks()
        for person in range(people):
            row = {
                "name": f"Resident {person}",
                "plain_name": f"resident {person}",
                "address": f"{person} High Street",
                "name_hash": prints.name(f"Resident {person}"),
                "identity_hash": prints.identity(str(person)),
                "code_hash": hash_code(code_of(election, person)),
            }
            insert_voters([row], election_id=election.pk, roll_id=roll.pk, source=Voter.Source.ROLL)
            neighbours = range(others * person // people, others * (person + 1) // people)
            padding.copy_last_voter(neighbours, others)
