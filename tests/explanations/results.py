"""Small results to read about, brought in as uploads so that any method can be stated."""

import html
import re
from fractions import Fraction

from django.test import Client

from elections.actions.importing import start_upload
from elections.actions.phases import publish_election
from elections.engine.formats.pabulib import write_pabulib
from elections.engine.method import Method
from elections.engine.profile import Option, Profile
from elections.engine.source import ElectionFile
from elections.models import Result
from explanations.queries import Explained
from tests.foundation.access.factories import make_member, make_organisation

# Ten voters with 10 each. Pool takes 50 of its six voters' 60, which leaves too little for Park.
COSTS = {"Pool": 50, "Park": 45, "Bench": 30, "Stage": 40}
BALLOTS = [*["Pool Park"] * 5, "Pool", *["Bench"] * 3, "Stage"]
SHARES = Method("mes", budget=Fraction(100), completion="none")
# At a share of 14, Park would join Pool and overspend. Stage needs 20, so it gets the leftover.
LEFTOVER = (
    Method("mes", budget=Fraction(100)),
    {"Pool": 50, "Park": 55, "Stage": 20},
    [*["Pool"] * 5, *["Park"] * 4, "Stage"],
)


def upload(method=SHARES, costs=COSTS, ballots=BALLOTS, *, publish=True, names=None):
    """A ballot is ids with spaces between them, or points by id. Pool and Park are outdoors."""
    options = tuple(
        Option(key, Fraction(cost), (names or {}).get(key, key), ("outdoors",) * (key[0] == "P"))
        for key, cost in costs.items()
    )
    marks = [dict.fromkeys(b.split(), 1) if isinstance(b, str) else b for b in ballots]
    source = ElectionFile(
        Profile.of(options, marks),
        title="Town vote",
        currency="EUR",
        budget=method.budget,
        seats=method.seats,
        method=method,
    )
    organisation = make_organisation()
    organiser = make_member(organisation)
    data = "".join(write_pabulib(source)).encode()
    sent = start_upload(organisation, organiser, "k", "town.pb", data)
    sent.refresh_from_db()
    if publish:
        publish_election(sent.election, organiser)
    return explained_of(sent.election)


def explained_of(election):
    return Explained(Result.objects.get(official=True, contest__election=election))


def member_of(explained):
    client = Client()
    client.force_login(make_member(explained.election.organisation))
    return client


def words_on(response):
    """What a reader sees, on one line."""
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"(?s)<svg.*?</svg>|<[^>]*>", " ", main)).split())


def pair_url(explained, one, other):
    options = explained.options
    return f"{explained.url('compare')}?one={options[one].pk}&other={options[other].pk}"
