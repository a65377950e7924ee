"""Many requests at once, against a real `cmas serve` on the test's own database.

tests/elections/test_casting.py has the control: the same race without the conditional update.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlencode, urlsplit

import pytest
from django.conf import settings
from django.db import transaction

from elections.actions.interventions import pause_election
from elections.actions.phases import close_election
from elections.passes import Pass
from elections.receipts import new_receipt, tracker_of
from elections.roll import voter_with
from tests.elections.factories import Vote
from tests.site_process import running_site, sharing_the_test_database, wait_for

pytestmark = pytest.mark.django_db(transaction=True)
CAST, REFUSED = 302, 409
CSRF = "a" * 32


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    shared = sharing_the_test_database()
    data = tmp_path_factory.mktemp("race") / "data"
    # Its worker's chores would meet the emptying of the tables between tests.
    with running_site("serve", data, "--no-workers", **shared) as site:
        yield site
    assert "Traceback" not in site.output, site.output


def send_at_once(site, vote, codes, meanwhile=lambda: None):
    """Each sender has a form and a connection of its own. Gives the status by tracker."""
    passes = [Pass(voter_with(code), new_receipt()) for code in codes]
    fields = {"csrfmiddlewaretoken": CSRF, "do": "cast", f"choice-{vote.contest.pk}": "Pool"}
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"{settings.CSRF_COOKIE_NAME}={CSRF}",
    }
    barrier, host = Barrier(len(passes), timeout=60), urlsplit(site.url).netloc

    def send(held):
        body, line = urlencode(fields | {"pass": held.sign()}), HTTPConnection(host, timeout=120)
        try:
            line.connect()
            barrier.wait()
            line.request("POST", vote.url("ballot"), body, headers)
            return tracker_of(held.receipt), line.getresponse().status
        finally:
            line.close()

    with ThreadPoolExecutor(len(passes)) as pool:
        answers = pool.map(send, passes)
        meanwhile()
        return dict(answers)


def box(vote):
    return set(vote.election.ballots.values_list("tracker", flat=True))


def told_yes(statuses):
    return {tracker for tracker, status in statuses.items() if status == CAST}


def test_200_simultaneous_submissions_of_one_code_give_one_ballot(site):
    vote = Vote().open()
    statuses = send_at_once(site, vote, vote.codes[:1] * 200)
    assert Counter(statuses.values()) == {CAST: 1, REFUSED: 199}
    assert box(vote) == told_yes(statuses)
    assert vote.codes[0] not in site.output


@pytest.mark.parametrize("stop", [pause_election, close_election])
def test_no_ballot_lands_after_a_stop_in_the_middle_of_a_rush(site, stop):
    vote, at_the_stop = Vote(codes=120).set(takes_paper=True).open(), set()

    def meanwhile():
        wait_for(lambda: box(vote))
        with transaction.atomic():
            stop(vote.election, vote.organiser, "A power cut.")
            at_the_stop.update(box(vote))

    during = send_at_once(site, vote, vote.codes[:100], meanwhile)
    after = send_at_once(site, vote, vote.codes[100:])
    assert set(during.values()) <= {CAST, REFUSED}
    assert set(after.values()) == {REFUSED}
    assert box(vote) == at_the_stop == told_yes(during)
    assert vote.election.voters.filter(has_voted=True).count() == len(at_the_stop)
