import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from studies import datasets
from studies.analysing import analyse
from studies.definition.analysis import Comparison
from studies.reports import REPORTS, Report
from tests.studies.data.designs import ARMS, FIRST, RATINGS, SECOND, ask, lasting, page, revise
from tests.studies.factories import Trial

pytestmark = pytest.mark.django_db


def analysed(trial, *further):
    return analyse(datasets.load(trial.study, "real"), [Comparison(**c) for c in further])


def sleep_trial(**design):
    trial = Trial(page("night", ask("sleep"), ask("room")), arms=ARMS, **design)
    for arm, hours in (("control", FIRST), ("treated", SECOND)):
        for place, value in enumerate(hours):
            trial.answered({"sleep": value, "room": place // 2 + 10 * (arm == "treated")}, arm=arm)
    return trial


def test_arms_are_compared_without_bots_previews_or_those_left_out():
    trial = sleep_trial(comparisons=[{"outcome": "sleep"}, {"outcome": "sleep", "cluster": "room"}])
    for other in ({"mode": "simulated"}, {"mode": "preview"}, {"status": "dropped"}):
        trial.answered({"sleep": 99}, arm="treated", **other)
    people, rooms = (finding.contrasts[0] for finding in analysed(trial).planned)
    assert (people.first, people.second, people.result.sizes) == ("control", "Treated", (10, 10))
    assert people.result.means.p == pytest.approx(0.07939, rel=1e-4)
    assert people.p_holm == pytest.approx(2 * 0.07939, rel=1e-4)
    assert (rooms.result.sizes, rooms.result.means.estimate) == ((5, 5), pytest.approx(1.58))

    html = trial.staff().get(trial.manage("analysis")).text
    assert "Treated minus control: 1.58" in html
    assert "(−0.21 to 3.37)" in html
    assert "Clear difference" not in html
    assert "Simulated data" not in html
    assert "Simulated data" in trial.staff().get(trial.manage("analysis") + "?data=simulated").text

    trial.answered({"sleep": 1, "room": 0}, arm="treated")
    assert "different groups" in str(analysed(trial).planned[1].problem)


def test_changes_and_conditions_are_paired_and_offered_where_nothing_is_planned():
    drugs = {"name": "drug", "conditions": [{"name": "one"}, {"name": "two"}]}
    trial = Trial(
        page("mood", ask("mood_before"), ask("mood_after")),
        page("night", ask("sleep"), within="drug"),
        within=[drugs],
    )
    for a, b in zip([*FIRST, 50], [*SECOND, None], strict=True):
        trial.answered({"mood_before": a, "mood_after": b, "sleep__one": a, "sleep__two": b})
    found = analysed(trial)
    assert not found.planned
    assert [finding.comparison.between for finding in found.exploratory] == ["time", "drug"]
    for finding in found.exploratory:
        assert finding.contrasts[0].result.means.t == pytest.approx(4.0621, rel=1e-4)
        assert finding.contrasts[0].is_clear
        assert [summary.mean for _label, summary in finding.groups] == pytest.approx([0.75, 2.33])


def test_a_change_is_compared_between_groups_that_an_answer_makes():
    home = ask("home", "choice", options=["Town", "Farm"])
    trial = Trial(page("all", home, ask("early"), ask("late")))
    for group, changes in (("town", FIRST), ("farm", SECOND)):
        for start, change in enumerate(changes):
            trial.answered({"home": group, "early": start, "late": start + change})
    asked = {"outcome": "late", "before": "early", "between": "home", "against": "farm"}
    found = analysed(trial, asked)
    assert found.exploratory[0].contrasts[0].result.means.t == pytest.approx(-1.8608, rel=1e-4)
    assert found.descriptions[0].counts == [("Town", 10), ("Farm", 10)]
    url = trial.manage("analysis")
    assert "Farm minus Town: 1.58" in trial.staff().get(url, asked).text
    assert "name the earlier" in trial.staff().get(url, {"outcome": "late", "between": "time"}).text


def test_exclusions_flag_rows_and_the_flow_counts_each_person_once():
    check = {
        "kind": "attention",
        "name": "awake",
        "questions": [{"name": "pick", "text": "Pick A", "options": ["A", "B"], "right": "A"}],
    }
    rules = {"under_percent": 50, "any_of": [{"variable": "age", "test": "below", "value": 18}]}
    trial = Trial(page("you", ask("age")), check, arms=ARMS, exclusions=rules)
    for arm, seconds, age, passed in [
        *[("control", 100, 30, True)] * 3,
        ("control", 49, 30, True),
        ("control", 49, 17, False),
        ("control", 100, 17, True),
        ("treated", 49, 30, True),  # Usual in this arm.
    ]:
        trial.answered({"age": age, "awake_passed": passed}, arm=arm, **lasting(seconds))
    trial.answered({}, status="declined")
    trial.answered({}, status="withdrawn", arm="treated")
    trial.answered({"age": 40}, status="dropped", arm="treated")
    assert [(stage.label, stage.by_arm) for stage in analysed(trial).flow] == [
        ("Started", {"control": 6, "treated": 3, "": 1}),
        ("Did not consent", {"": 1}),
        ("Withdrew", {"treated": 1}),
        ("Dropped out", {"treated": 1}),
        ("Failed checks", {"control": 1}),
        ("Too fast", {"control": 1}),
        ("Left out by a rule of the study", {"control": 1}),
        ("Analysed", {"control": 3, "treated": 1}),
    ]
    assert datasets.load(trial.study, "real").frame["excluded_too_fast"].sum() == 2

    revise(trial, exclusions={"incomplete": False, "under_seconds": 10})
    kept = trial.answered({"age": 17}, status="dropped", **lasting(5))
    trial.answered({"age": 17}, status="screened_out")
    trial.answered({"age": 17}, **lasting(9))
    included = datasets.load(trial.study, "real").included()
    assert (len(included), included.index[-1]) == (5, kept.pk)


def test_reliability_turns_reversed_items_round():
    items = ["a", "b", "c", "d"]
    scales = [{"name": "all", "items": items, "reversed": ["d"]}, {"name": "raw", "items": items}]
    trial = Trial(page("p", *(ask(name, "likert", points=10) for name in items)), scales=scales)
    for a, b, c, d in RATINGS:
        trial.answered({"a": a, "b": b, "c": c, "d": 11 - d})
    found = analysed(trial)
    right, wrong = found.scales
    assert right.reliability.alpha == pytest.approx(0.91, abs=0.005)
    assert (right.has_contrary_item, wrong.has_contrary_item) == (False, True)
    assert found.descriptions[4].summary.mean == pytest.approx(127 / 24)
    assert [count for _label, count in found.descriptions[0].counts] == [0] * 5 + [2, 1, 1, 1, 1]


def test_versions_that_differ_are_pooled_only_when_asked_and_late_plans_are_exploratory():
    trial = sleep_trial()
    revise(trial, comparisons=[{"outcome": "sleep"}])
    trial.answered({"sleep": 1}, arm="control")
    staff, url = trial.staff(), trial.manage("analysis")
    found = staff.get(url).context["analysis"]
    assert (found.flow[0].by_arm.total(), len(found.planned), len(found.exploratory)) == (21, 0, 1)

    revise(trial, steps=[page("night", ask("sleep", text="Minutes of sleep?"))])
    trial.answered({"sleep": 60}, arm="control")
    alone, pooled = staff.get(url), staff.get(url, {"version": ["1", "3"]})
    assert alone.context["analysis"].flow[0].by_arm.total() == 1
    assert "These versions differ" in pooled.text
    assert "These versions differ" not in alone.text
    answered = {d.column: d.answered for d in pooled.context["analysis"].descriptions}
    assert answered == {"sleep": 1, "sleep___v1": 20, "room": 20}


def test_the_page_copes_with_nobody_analysed_links_reports_and_makes_no_more_queries():
    trial = Trial(page("p", ask("sleep"), ask("why", "text")), arms=ARMS)
    staff, url = trial.staff(), trial.manage("analysis")
    assert "No answers yet" in staff.get(url).text
    trial.answered({}, status="active", ended_at=None)
    REPORTS[:0] = [
        Report("Of sleep", "studies:export", lambda design: "sleep" in design.columns),
        Report("Of pay", "studies:export", lambda design: "pay" in design.columns),
    ]
    try:
        with CaptureQueriesContext(connection) as few:
            html = staff.get(url).text
        queries = len(few)
    finally:
        del REPORTS[:2]
    assert ("Of sleep" in html, "Of pay" in html, "Cannot be tested" in html) == (True, False, True)
    for hours in FIRST:
        trial.answered({"sleep": hours}, arm="control")
    with CaptureQueriesContext(connection) as more:
        staff.get(url)
    assert len(more) == queries


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"outcome": "why"}, "no number"),
        ({"before": "sleep"}, "with itself"),
        ({"between": "why"}, "two groups"),
        ({"against": "placebo"}, "none of the groups"),
        ({"between": "drug"}, "under each"),
        ({"against": "control"}, ""),
    ],
)
def test_a_comparison_that_cannot_be_run_says_why(fields, cause):
    drugs = {"name": "drug", "conditions": [{"name": "one"}, {"name": "two"}]}
    design = Trial(page("p", ask("sleep"), ask("why", "text")), arms=ARMS, within=[drugs]).design
    found = [str(p) for p in Comparison(**{"outcome": "sleep"} | fields).problems(design)]
    assert [cause in text for text in found] == [True] * bool(cause)
