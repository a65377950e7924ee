from django.db import connection
from django.test.utils import CaptureQueriesContext

from studies.actions.ending import end
from tests.studies.recruiting.arrivals import Arrival, recruiting
from tests.studies.taking.people import ARMS


def test_the_funnel_counts_each_step_and_arm_in_a_fixed_number_of_queries(db):
    trial = recruiting("link", arms=ARMS)
    staff, url = trial.staff(), trial.manage("watch")
    assert "Nobody has started" in staff.get(url).text
    slow = Arrival(trial)
    slow.spend(90)
    slow.finish()
    with CaptureQueriesContext(connection) as few:
        assert "1:30" in staff.get(url).text
    queries = len(few)
    end(Arrival(trial).answer(30).row, "dropped")
    Arrival(trial).answer(12)
    Arrival(trial)
    trial.answered({"age": 5}, mode="simulated")
    with CaptureQueriesContext(connection) as more:
        funnel = staff.get(url).context["funnel"]
    assert len(more) == queries
    rows = [(s.key, s.reached, s.finished, s.here, s.dropped, s.turned_away) for s in funnel.stages]
    assert rows == [("consent", 4, 3, 1, 0, 0), ("about", 3, 3, 0, 0, 1), ("last", 2, 1, 0, 1, 0)]
    assert funnel.by_arm[slow.row.arm] == {"completed": 1}
    assert staff.get(url, {"arm": slow.row.arm}).context["started"] == 1
    bots = staff.get(url, {"data": "simulated"})
    assert (bots.context["started"], "Simulated data" in bots.text) == (1, True)
