"""Plans in which nobody meets twice, from the parallel lines of a finite plane."""

from itertools import product

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers | None:
    """Exists if the number of groups, q, is a prime's power and no less than the size or rounds.

    Person (x, y) sits in group y + r·x in round r, reckoned in the field of q elements. A full
    square of q² people has one more round, in which they sit by x.
    """
    order = crowd.groups
    if order < 2 or crowd.people > order**2 or crowd.rounds > order + (crowd.people == order**2):
        return None
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    digits = prime ** np.arange(round(np.log(order) / np.log(prime)))
    if digits[-1] * prime != order:
        return None
    powers = _powers(prime, len(digits))
    x, y = np.divmod(np.argsort(crowd.in_order_of_traits()), order)
    rounds = [y]
    for slope in range(min(crowd.rounds, order) - 1):
        shift = powers[(slope + x) % (order - 1)] * (x > 0)[:, None]
        rounds.append((y[:, None] // digits + shift) % prime @ digits)
    return np.array([*rounds, x][: crowd.rounds])


def _powers(prime: int, degree: int) -> Numbers:
    """The field's elements other than 0, as the powers of a generator, each a row of digits."""
    one = (1, *[0] * (degree - 1))
    for carry in product(range(1, prime), *[range(prime)] * (degree - 1)):
        powers = [one]
        while True:
            *lower, top = powers[-1]
            power = tuple((a + top * b) % prime for a, b in zip((0, *lower), carry, strict=True))
            if power == one:
                break
            powers.append(power)
        if len(powers) == prime**degree - 1:
            return np.array(powers)
    raise AssertionError("Every finite field has a generator.")
