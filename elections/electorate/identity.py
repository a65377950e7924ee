"""An identity number and a birth date, checked against the roll."""

from datetime import date, timedelta

from django.utils.crypto import constant_time_compare

from elections.electorate.fingerprints import Fingerprints
from elections.models import Election, Voter
from elections.models.voters import hashed
from foundation.access.throttle import Limit

# Both are asked before the answer is checked: a limit that lets right answers by stops no guessing.
PER_NUMBER = Limit("identity-number", attempts=5, window=timedelta(hours=24))
PER_ADDRESS = Limit("identity-address", attempts=30, window=timedelta(minutes=10))


class NumberLockedError(Exception):
    pass


class AddressLockedError(Exception):
    pass


def identify(election: Election, number: str, born: date, address: str) -> Voter | None:
    """None for a wrong number or a wrong date, which are counted and locked alike."""
    prints = Fingerprints(election.key)
    identity = prints.identity(number)
    if not PER_ADDRESS.allow(address):
        raise AddressLockedError
    if not PER_NUMBER.allow(identity):
        # Nothing was tried, so one stubborn person does not use up a library's attempts.
        PER_ADDRESS.refund(address)
        raise NumberLockedError
    voter = next(iter(Voter.objects.filter(hashed("identity_hash", identity))), None)
    given = prints.birth(voter.name_hash if voter else "", born)
    if not constant_time_compare(given, voter.birth_hash if voter else ""):
        return None
    PER_ADDRESS.refund(address)
    PER_NUMBER.clear(identity)
    return voter
