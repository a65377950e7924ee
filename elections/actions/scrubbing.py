"""PostgreSQL keeps deleted rows, each stamped with the transaction that also marked its voter.

So once a box has been shuffled, its table is written to a new file that has none of them.
"""

import logging

from django.db import OperationalError, connection

from elections.models import Election
from elections.models.phases import Act, phases_allowing

logger = logging.getLogger(__name__)

# Voters wait during the rewrite, so a larger table waits until no vote is open.
LARGEST_WHILE_VOTING_BYTES = 200_000_000

# A rewrite keeps deleted rows that some reader can still see. Then relfrozenxid stays behind.
_WRITTEN_SINCE_THE_LAST_REWRITE = """
    SELECT pg_total_relation_size(file.oid) FROM pg_class AS file
    WHERE file.oid = 'elections_ballot'::regclass AND EXISTS (
        SELECT 1 FROM elections_ballot AS ballot
        JOIN elections_election AS vote ON vote.id = ballot.election_id
        WHERE NOT vote.uploaded AND vote.phase <> ALL(%s)
            AND age(ballot.xmin) BETWEEN 0 AND GREATEST(age(file.relfrozenxid), age(file.xmin))
    )
"""


def scrub_the_boxes() -> None:
    """The worker repeats this, for whenever it could not be done at once."""
    if connection.vendor != "postgresql" or connection.in_atomic_block:
        return
    running = [str(phase) for phase in phases_allowing(Act.STRIKE_OFF)]
    with connection.cursor() as cursor:
        cursor.execute(_WRITTEN_SINCE_THE_LAST_REWRITE, [running])
        if not (due := cursor.fetchone()):
            return
        is_large = due[0] > LARGEST_WHILE_VOTING_BYTES
        if is_large and Election.objects.filter(phase__in=running).exists():
            return
        cursor.execute("SET lock_timeout = '1s'")  # Voters would queue behind our wait.
        try:
            cursor.execute("VACUUM FULL elections_ballot, elections_headcount")
        except OperationalError as error:
            logger.warning("The ballots' table will be rewritten later: %s", error)
        finally:
            cursor.execute("RESET lock_timeout")
