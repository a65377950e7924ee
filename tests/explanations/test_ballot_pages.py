import logging
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elections.engine.method import Method
from elections.receipts import digits_of, new_receipt, tracker_of
from foundation.access.throttle import WRONG_CODES
from tests.elections.factories import Booth, Vote, receipt_on
from tests.explanations.results import (
    BALLOTS,
    COSTS,
    LEFTOVER,
    SHARES,
    explained_of,
    upload,
    words_on,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]

SEATS = dict.fromkeys(COSTS, 1)
POINTS = [{"Pool": 5, "Bench": 1}, {"Pool": 1, "Bench": 3}]
RANKS = [{"Pool": 3, "Bench": 2}, {"Bench": 3, "Pool": 2, "Park": 1}]


def follow(client, explained, **marks):
    data = {f"mark-{explained.options[key].pk}": value for key, value in marks.items()}
    return client.post(explained.url("made_up_ballot"), data | {"follow": ""})


@pytest.fixture
def voted():
    """A closed vote, and the receipt of a ballot for Pool and Park."""
    vote = Vote(options=COSTS).open().cast(*BALLOTS[1:])
    receipt = receipt_on(Booth(vote).send("Pool", "Park"))
    return vote.close(), receipt


def test_a_receipt_shows_what_its_ballot_did_and_is_kept_nowhere(client, voted, caplog):
    vote, receipt = voted
    url = explained_of(vote.publish().election).url("my_ballot")
    with caplog.at_level(logging.DEBUG), CaptureQueriesContext(connection) as queries:
        page = client.post(url, {"receipt": receipt})
    assert "Pool You paid €8.33 from your share." in words_on(page)
    assert "not win Park Did not win 5 votes Costs €45 Its voters had already" in words_on(page)
    assert "no-store" in page["Cache-Control"]
    assert page.wsgi_request.sensitive_post_parameters == "__ALL__"
    traces = page.text + str(page.headers) + str(page.cookies) + caplog.text + str(list(queries))
    assert receipt not in traces
    assert digits_of(receipt) not in traces
    assert len(queries) <= 6
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_receipt_opens_nothing_before_publishing_in_a_url_or_in_another_vote(client, voted):
    vote, receipt = voted
    url, data = explained_of(vote.election).url("my_ballot"), {"receipt": receipt}
    assert client.post(url, data).status_code == 404
    assert "You paid" not in vote.staff().post(url, data, follow=True).text
    vote.publish()
    assert "You paid" in client.post(url, data).text
    assert "You paid" not in client.get(url, data).text
    assert client.post(url, {"receipt": tracker_of(receipt)}).status_code == 422
    other = explained_of(Vote().open().cast("Pool").close().publish().election)
    assert "No ballot has this receipt" in client.post(other.url("my_ballot"), data).text


def test_wrong_receipts_are_throttled_and_a_right_one_never_is(client, voted):
    vote, receipt = voted
    url = explained_of(vote.publish().election).url("my_ballot")
    tries = range(WRONG_CODES.attempts + 1)
    statuses = [client.post(url, {"receipt": new_receipt()}).status_code for _ in tries]
    assert statuses == [422] * WRONG_CODES.attempts + [429]
    assert client.post(url, {"receipt": receipt}).status_code == 200


def test_a_made_up_ballot_shows_the_share_and_changes_nothing(client):
    explained = upload()
    with CaptureQueriesContext(connection) as queries:
        words = words_on(follow(client, explained, Pool=1, Park=1))
    assert "1 of your 2 choices won. This ballot is made up and changes nothing." in words
    assert "Your share €10 1 €8.33 Went to “Pool” €1.66 Left" in words
    assert all(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.parametrize(
    ("method", "costs", "expected"),
    [
        (Method("greedy", budget=Fraction(100)), COSTS, "Park Your vote counted towards this win"),
        (Method("phragmen", budget=Fraction(100)), COSTS, "Pool You paid €8.33 from what you had"),
        (Method("seq-pav", seats=3), SEATS, "Bench Your vote counted for 1/2"),
        (Method("mes", seats=2), SEATS, "Pool This used 0.83 of your vote"),
        (Method("phragmen", seats=2), SEATS, "Pool You gave the voting power"),
        (Method("pav", seats=2), SEATS, "Pool Your vote counted towards this win"),
    ],
)
def test_each_rule_says_what_a_ballot_gave(client, method, costs, expected):
    page = follow(client, upload(method, costs), **dict.fromkeys(costs, 1))
    assert expected in words_on(page)


def test_a_project_funded_from_the_leftover_takes_nothing_from_the_share(client):
    words = words_on(follow(client, upload(*LEFTOVER), Stage=1))
    assert "Stage Paid for from the money left over" in words
    assert "Your share €13 €13 Left" in words


def test_a_search_without_scripts_keeps_the_marks(client):
    explained = upload()
    data = {f"mark-{explained.options['Pool'].pk}": "1", "words": "ben", "search": ""}
    lines = client.post(explained.url("made_up_ballot"), data).context["form"].lines()
    assert [(x.option.key, x.is_found, x.value) for x in lines if x.is_found or x.value] == [
        ("Bench", True, ""),
        ("Pool", False, "1"),
    ]


@pytest.mark.parametrize(
    ("ballots", "asks", "typed", "marks"),
    [
        (POINTS, "up to 5 each", {"Pool": 4, "Park": 0}, {"Pool": 4}),
        (RANKS, "Write 1 beside", {"Park": 1, "Pool": 2}, {"Park": 3, "Pool": 2}),
        (
            [{"Pool": 1}, *RANKS[1:]],
            "Write 1 beside",
            {"Park": 1, "Pool": 2},
            {"Park": 2, "Pool": 1},
        ),
    ],
)
def test_a_ballot_is_marked_as_the_real_ones_were(client, ballots, asks, typed, marks):
    explained = upload(SHARES, COSTS, ballots)
    assert asks in client.get(explained.url("made_up_ballot")).text
    assert follow(client, explained, **typed).context["made_up"].cleaned_data["marks"] == marks


@pytest.mark.parametrize(
    ("ballots", "tries", "message"),
    [
        (BALLOTS, [{}], "Choose at least one"),
        (POINTS, [{"Pool": bad} for bad in (6, -1, "x", "9" * 5000)], "a whole number up to 5"),
        (RANKS, [{"Pool": 1, "Park": 1}], "Use each number once"),
    ],
)
def test_a_bad_ballot_is_refused_with_the_cause(client, ballots, tries, message):
    explained = upload(SHARES, COSTS, ballots)
    for typed in tries:
        page = follow(client, explained, **typed)
        assert page.status_code == 422, typed
        assert message in page.text, typed
