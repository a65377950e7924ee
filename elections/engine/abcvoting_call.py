"""Runs one abcvoting rule in a process of its own, so that a time limit can stop it.

abcvoting would otherwise pick Gurobi, whose trial licence fails on elections of real size.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from elections.engine.deadline import Deadline
from elections.engine.profile import Profile
from foundation.messages import InputError, _

# Most of its rules ignore or refuse weights, so unless `weighted`, voters are handed over singly.
MAX_VOTERS = 200_000
LONGEST_WAIT_SECONDS = 2_000_000  # The system counts the milliseconds in 31 bits.


def committees(
    profile: Profile,
    candidates: Sequence[int],
    seats: int,
    deadline: Deadline,
    *,
    weighted: bool = False,
    **options: Any,
) -> list[frozenset[int]]:
    """What `abcrules.compute` returns. Its sequential rules give ties to the earlier candidate."""
    if not 0 < profile.voters <= MAX_VOTERS:
        raise InputError(_("This rule can count from 1 to %(most)s voters."), most=MAX_VOTERS)
    number = {option: n for n, option in enumerate(candidates)}
    request = {
        "candidates": len(candidates),
        "ballots": [([number[c] for c in b if c in number], n) for b, n in profile.ballots],
        "weighted": weighted,
        "options": {"committeesize": min(seats, len(candidates)), **options},
    }
    found = _answer_aside(request, deadline)
    return [frozenset(candidates[n] for n in committee) for committee in found]


def _answer_aside(request: dict[str, Any], deadline: Deadline) -> list[list[int]]:
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=json.dumps(request),
            capture_output=True,
            text=True,
            timeout=min(deadline.remaining(), LONGEST_WAIT_SECONDS),
        )
    except subprocess.TimeoutExpired:
        raise deadline.passed() from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise InputError(_("abcvoting could not count these ballots: %(cause)s"), cause=cause)
    found: list[list[int]] = json.loads(done.stdout.splitlines()[-1])
    return found


def _answer(request: dict[str, Any]) -> list[list[int]]:
    from abcvoting import abcrules, preferences

    profile = preferences.Profile(request["candidates"])
    for approved, voters in request["ballots"]:
        if request["weighted"]:
            profile.add_voter(preferences.Voter(approved, voters))
        else:
            profile.add_voters([approved] * voters)
    found = abcrules.compute(profile=profile, **request["options"])
    return [sorted(map(int, committee)) for committee in found]


if __name__ == "__main__":
    print(json.dumps(_answer(json.load(sys.stdin))))
