import csv
import io
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from budgets import demo
from budgets.models import Standing
from foundation.tables import read_table
from tests.budgets.factories import make_proposal
from tests.elections.factories import hidden


def listed(desk, query):
    page = desk.client.get(f"{desk.process.url('review')}?{query}")
    return list(map(int, re.findall(r'name="numbers" value="(\d+)"', page.text)))


def test_filters(desk):
    district = desk.process.districts.create(name="North")
    make_proposal(desk.process, title="Łąka", district=district, support_count=9)
    make_proposal(desk.process, number=None, standing="draft")
    desk.do("assign", [2], desk.user)
    desk.do("admit", [3])
    for query, numbers in {
        "": [1, 2, 3, 4],
        "q=łĄka": [4],
        "q=2": [2],
        "standing=admitted": [3],
        f"district={district.pk}": [4],
        f"reviewer={desk.user.pk}": [2],
        "reviewer=none&order=support": [4, 1, 3],
        "only=uncosted": [4],
        "district=999999": [],
    }.items():
        assert listed(desk, query) == numbers, query


def test_everything_found_means_what_was_found_when_the_form_was_shown(desk):
    desk.do("admit", [1])
    address = desk.process.url("review_task", "reject") + "?standing=sent"
    numbers = hidden(desk.client.post(address, {"every": "on"}), "numbers")
    make_proposal(desk.process)
    assert desk.send("reject", numbers).status_code == 422
    done = desk.send("reject", numbers, "?standing=sent", reason="Out of scope.")
    assert done.url.endswith("/review/?standing=sent")
    assert desk.standings() == ["admitted", "rejected", "rejected", "sent"]


def test_one_bad_cost_saves_none_and_keeps_what_was_typed(desk):
    page = desk.send("cost", "1 2 3", cost_1="1,250", cost_2="lots")
    assert 'value="1,250"' in page.text
    assert desk[1].cost == 60
    desk.send("cost", "1 2 3", cost_1="1,250")
    assert [desk[1].cost, desk[2].cost] == [1250, 40]


def test_queries_do_not_grow_with_the_proposals(desk):
    desk.make_vote()

    def queries(numbers):
        with CaptureQueriesContext(connection) as made:
            desk.send("admit", " ".join(map(str, numbers)))
            for name in ("review", "reports", "ballot"):
                desk.client.get(desk.process.url(name))
            desk.client.get(desk.process.url("export_proposals", "csv"))
        return len(made)

    queries([1])
    few = queries([2])
    district = desk.process.districts.create(name="North")
    for _ in range(12):
        make_proposal(desk.process, cost=1, district=district, reviewer=desk.user)
    assert queries(range(4, 16)) == few
    assert len(desk.ballot()) == 14


def test_the_download_holds_the_list_as_filtered_and_no_address(desk):
    proposal = make_proposal(desk.process, title="=1+1", rough_cost="25/2")
    files = {
        suffix: desk.client.get(desk.process.url("export_proposals", suffix) + "?q=4").getvalue()
        for suffix in ("csv", "xlsx")
    }
    (row,) = csv.DictReader(io.StringIO(files["csv"].decode("utf-8-sig")))
    assert (row["title"], row["rough_cost"], row["standing"]) == ("'=1+1", "12.5", "sent")
    assert proposal.author.email not in str(row)
    assert len(read_table(files["xlsx"], "proposals.xlsx").rows) == 1


def test_the_demo_shows_every_outcome(desk):
    town = desk.process.organisation
    for _twice in range(2):
        demo.fill(town, desk.user)
    standings = town.processes.get(slug=demo.NEXT_YEAR).proposals.values_list("standing", flat=True)
    assert set(standings) == set(Standing) - {Standing.DRAFT, Standing.WITHDRAWN}
    assert len(standings) == len(demo.PROPOSALS)
