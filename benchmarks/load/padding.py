"""The voters who stay away during a trial, and their earlier ballots, made inside the database.

Their rows are as long as real ones. Their hashes cover the whole range, but come in rising order,
which builds an index many times faster.
"""

import json
from functools import cache

from django.db import connection, transaction

from elections.models import Ballot, Election, Voter

BINDING = "0" * 64
_VOTERS = Voter._meta.db_table


def skip_reference_checks() -> None:
    """Until the transaction ends. PostgreSQL would look up the same vote for every copy."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")


def copy_last_voter(numbers: range, total: int) -> None:
    """A copy for each of `numbers`, which are below `total`. Every third has voted."""
    if numbers:
        with connection.cursor() as cursor:
            cursor.execute(_copying(total), [numbers[0], numbers[-1]])


def add_ballots(election: Election) -> None:
    """One for each voter who is marked as having voted."""
    contest = election.contests.get()
    marks = {contest.pk: {option.key: 1 for option in contest.options.all()[:5]}}
    with transaction.atomic(), connection.cursor() as cursor:
        skip_reference_checks()
        cursor.execute(
            f"INSERT INTO {Ballot._meta.db_table} (tracker, election_id, marks, binding) "
            f"SELECT code_hash, election_id, %s, %s FROM {_VOTERS} WHERE has_voted",
            [json.dumps(marks), BINDING],
        )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # As it would have done by itself over those days.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


@cache
def _copying(total: int) -> str:
    place = f"n * {16**8 // total}"
    on_sqlite = connection.vendor == "sqlite"
    start = f"printf('%%08x', {place})" if on_sqlite else f"lpad(to_hex({place}), 8, '0')"
    own = {name: f"{start} || substr({name}, 9)" for name in ("code_hash", "identity_hash")}
    own |= dict.fromkeys(("has_opened", "has_voted"), "n %% 3 = 0")
    columns = [str(field.column) for field in Voter._meta.concrete_fields if not field.primary_key]
    return (
        f"INSERT INTO {_VOTERS} ({', '.join(columns)}) WITH RECURSIVE numbers (n) AS "
        "(SELECT CAST(%s AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < %s) "
        f"SELECT {', '.join(own.get(column, column) for column in columns)} "
        f"FROM (SELECT * FROM {_VOTERS} ORDER BY id DESC LIMIT 1) AS model, numbers"
    )
