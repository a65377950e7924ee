"""A made-up city's open vote, and the check of its ballot box. Import it once Django is set up."""

import secrets
from collections.abc import Mapping
from fractions import Fraction
from itertools import batched
from random import Random

from django.db import connection, transaction

from elections.actions.codes import derived_code
from elections.actions.options import add_options
from elections.actions.phases import open_election
from elections.actions.setting_up import create_election
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.rows import insert_voters
from elections.engine.formats.options import OptionRow
from elections.models import Ballot, Election, RollUpload, Voter
from elections.receipts import binding_of, new_receipt, tracker_of
from foundation.access.codes import hash_code
from foundation.access.models import Organisation, User

MOST_CHOICES = 10
_CATEGORIES = ("Culture", "Education", "Greenery", "Health", "Sport", "Streets", "Transport")
_SYLLABLES = [first + second for first in "bdfgklmnprstvw" for second in "aeiou"]


def open_vote(people: int, options: int = 160) -> Election:
    """An approval vote on projects, in the site's one organisation, with a roll of named people."""
    town, owner = Organisation.objects.get(), User.objects.earliest("pk")
    details = {"title": "A made-up city’s budget", "timezone": "Europe/Warsaw", "currency": "PLN"}
    contest = {"budget": Fraction(10_000_000), "max_choices": MOST_CHOICES}
    election = create_election(town, owner, secrets.token_hex(6), details, contest)
    add_options(election.contests.get(), owner, _projects(options))
    _enrol(election, people)
    open_election(election, owner)
    election.refresh_from_db()
    return election


def code_of(election: Election, person: int) -> str:
    return derived_code(election.key, person)


def vote_early(election: Election, people: int) -> dict[str, tuple[str, ...]]:
    """Fill the box as if the first `people` had voted, and give their choices by receipt."""
    contest, random = election.contests.get(), Random(2)
    keys = [option.key for option in contest.options.all()]
    cast = {new_receipt(): tuple(sorted(set(random.choices(keys, k=5)))) for _ in range(people)}
    for chunk in batched(cast.items(), 20_000):
        Ballot.objects.bulk_create(
            Ballot(
                tracker=tracker_of(receipt),
                election=election,
                marks={str(contest.pk): dict.fromkeys(choices, 1)},
                binding=binding_of(receipt, "made up"),
            )
            for receipt, choices in chunk
        )
    first = election.voters.order_by("pk").values("pk")[:people]
    election.voters.filter(pk__in=first).update(has_opened=True, has_voted=True)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # As it would have done by itself over those days.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
    return cast


def faults_in_the_box(election: Election, cast: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Empty if the box holds just the ballots in `cast`, which gives the choices by receipt."""
    wanted = {tracker_of(receipt): choices for receipt, choices in cast.items()}
    stored = {
        tracker: tuple(sorted(key for part in marks.values() for key in part))
        for tracker, marks in election.ballots.values_list("tracker", "marks")
    }
    counts = {
        "missing": len(wanted.keys() - stored.keys()),
        "without a receipt": len(stored.keys() - wanted.keys()),
        "with other choices": sum(stored.get(key, sent) != sent for key, sent in wanted.items()),
    }
    faults = [f"{number} ballots {fault}" for fault, number in counts.items() if number]
    if (marked := election.voters.filter(has_voted=True).count()) != len(stored):
        faults.append(f"{marked} voters marked for {len(stored)} ballots")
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


def _enrol(election: Election, people: int) -> None:
    """The rows that an uploaded roll and its printed codes leave, without the file or the PDFs."""
    roll = election.roll_uploads.create(state=RollUpload.State.STORED, added=people)
    prints = Fingerprints(election.key)
    for chunk in batched(range(people), 20_000):
        rows = [
            {
                "name": f"Resident {person}",
                "plain_name": f"resident {person}",
                "address": f"{person} High Street",
                "name_hash": prints.name(f"Resident {person}"),
                "identity_hash": prints.identity(str(person)),
                "code_hash": hash_code(code_of(election, person)),
            }
            for person in chunk
        ]
        with transaction.atomic():
            insert_voters(rows, election_id=election.pk, roll_id=roll.pk, source=Voter.Source.ROLL)
