"""Staff's pages and bulk decisions with 5,000 made-up proposals."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.maps import city
from benchmarks.measuring import Inputs, Row, timed
from benchmarks.own_site import start_site


def run(inputs: Inputs) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        start_site(folder)
        from django.test import Client

        from budgets.actions import balloting, reviewing
        from budgets.models import Proposal

        process = city()
        proposals = list(process.proposals.all())
        for proposal in proposals:
            proposal.index()
        Proposal.objects.bulk_update(proposals, ["words"], batch_size=200)
        process.proposals.update(cost=Fraction(1000))
        owner = process.organisation.memberships.get().user
        client = Client(headers={"host": "localhost"})
        bare, _ = timed(partial(client.get, "/sign-in/"), 9)
        client.force_login(owner)
        balloting.fill_ballot(process, owner, Fraction(100_000))

        def row(task: str, seconds: float) -> Row:
            return Row(task, seconds * 1000, "the sign-in page", bare * 1000, "ms")

        seconds, _ = timed(partial(reviewing.admit, process, owner, range(1, 501)), 1)
        yield row("Admit 500, and put them on the ballot", seconds)
        seconds, _ = timed(partial(reviewing.reject, process, owner, range(501, 4501), "No."), 1)
        yield row("Reject 4,000", seconds)
        for task, address in {
            "The list": process.url("review"),
            "Its last page, by title": process.url("review") + "?order=title&page=100",
            "A search": process.url("review") + "?q=ab+st",
            "Reports": process.url("reports"),
            "Ballot": process.url("ballot"),
            "CSV": process.url("export_proposals", "csv"),
            "Excel": process.url("export_proposals", "xlsx"),
        }.items():
            seconds, response = timed(partial(client.get, address), 3)
            assert response.status_code == 200
            yield row(task, seconds)
