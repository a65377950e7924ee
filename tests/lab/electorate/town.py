"""A town small enough to work out by hand: 60 people in North, 40 in South."""

import numpy as np

from lab.engine.model import Outcome
from lab.population.engine.electorate import VoteSettings, with_vote
from lab.population.engine.electorate.options import read_offers
from lab.population.engine.people import Attribute, People

OPTIONS = """title,cost,neighbourhood,appeals to
N1,20,North,
N2,20,North,
N3,20,North,
N4,20,North,
N5,20,North,
S1,20,South,
S2,20,South,
S3,20,South,
S4,20,South,
S5,20,South,
"""


def town(north=60, south=40):
    """Every fourth person is 70, and the others are 30."""
    homes = np.repeat([0, 1], [north, south])
    old = (np.arange(len(homes)) % 4 == 0).astype(np.int64)
    return People(
        Attribute(("n", "s"), homes),
        ("North", "South"),
        {"age_group": Attribute(("18-64", "65+"), old)},
        30 + 40 * old,
        np.arange(len(homes)),
    )


def voted(options=None, people=None, seed=1, **settings):
    offers = options and read_offers({"options.csv": options.encode()})
    chosen = VoteSettings(**{"vote": "budget", "turnout": 1.0} | settings)
    return with_vote(Outcome({}), chosen, offers, people or town(), seed, lambda *_: None)


def rows(outcome, name, **wanted):
    sheet = outcome.sheets[name]
    every = (dict(zip(sheet.header, row, strict=True)) for row in sheet.rows())
    return [row for row in every if wanted.items() <= row.items()]
