import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import format_html

from elections import slots
from elections.actions import counting
from elections.engine import counting as engine
from elections.engine.deadline import Deadline
from elections.models import Result
from elections.outcome import Outcome
from elections.queries import profile_of
from elections.signals import contest_counted
from foundation.messages import InputError
from tests.elections.factories import Booth, Vote

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]


def town():
    """Six voters want A and B, which would take all the money, and four want C."""
    return Vote(options={"A": 50, "B": 50, "C": 40}).open().cast(*["A B"] * 5, "A", *["C"] * 4)


def out_of_time_for(rule, monkeypatch):
    count = engine.count

    def count_or_run_out(profile, method, time_limit):
        if method.rule == rule:
            Deadline(-1).check()
        return count(profile, method, time_limit)

    monkeypatch.setattr(engine, "count", count_or_run_out)


def test_the_same_ballots_are_shown_under_each_rule():
    outcome = Outcome.of(town().close().contest)
    assert [(s.option.key, s.votes) for s in outcome.winners] == [("A", 6), ("C", 4)]
    greedy = next(column for column in outcome.columns if column.result.rule == "greedy")
    assert [option.key for option in greedy.difference.gained] == ["B"]
    assert [option.key for option in greedy.difference.lost] == ["C"]
    assert (greedy.result.voters_with_nothing, greedy.result.mean_winners) == (4, 1.1)
    assert (outcome.count.cost, greedy.result.count.cost) == (90, 100)


def test_a_stored_result_holds_what_reproduces_it():
    profile, result = profile_of(town().close().contest), Result.objects.get(official=True)
    assert engine.count(profile, result.count.method) == result.count
    assert result.digest == profile.digest()


@pytest.mark.parametrize(("min_support", "winners"), [(1, 1), (0, 2)])
def test_an_option_nobody_chose_does_not_win(min_support, winners):
    vote = Vote(seats=2, min_support=min_support).open().cast("Pool").close()
    assert len(Outcome.of(vote.contest).winners) == winners


@pytest.mark.parametrize("contest", [{}, {"seats": 2}])
def test_a_vote_with_no_ballots_can_be_published(client, contest):
    vote = Vote(**contest).open().close().publish()
    assert "Nothing won" in client.get(vote.url("results")).text


def test_a_tie_that_decided_is_told(client):
    tied = Vote(seats=1, rule="av").open().cast("Pool", "Park").close().publish()
    clear = Vote(seats=1, rule="av").open().cast("Pool", "Pool", "Park").close().publish()
    page = client.get(tied.url("results")).text
    assert re.search("“P...” was level with “P...”. It won by lot.", page)
    assert "was level with" not in client.get(clear.url("results")).text


def test_a_tie_is_explained_against_the_option_that_lost():
    vote = Vote(options={"A": 40, "B": 40, "C": 50}, rule="greedy").open().cast("A B C").close()
    told = {(t.winner.key, t.losers[0].key, t.reason) for t in Outcome.of(vote.contest).ties}
    assert told == {(key, "C", "It won because it costs less.") for key in "AB"}


def test_one_ballot_carries_two_contests_and_each_is_counted_alone(vote, client):
    budget = vote.contest
    board = vote.election.contests.create(title="Board", seats=1)
    for name in ("Ann", "Bo"):
        board.options.create(key=name, title=name)
    booth = Booth(vote.open())
    form = {"pass": booth.signed_pass, "do": "cast", f"choice-{budget.pk}": "Park"}
    assert booth.client.post(vote.url("ballot"), form).status_code == 422
    booth.client.post(vote.url("ballot"), form | {f"choice-{board.pk}": "Bo"})
    assert client.get(vote.close().publish().url("results")).text.count("card--link") == 2
    assert [Outcome.of(c).won for c in vote.election.contests.all()] == [{"Park"}, {"Bo"}]


def test_another_rule_that_runs_out_of_time_says_so_in_its_column(client, monkeypatch):
    out_of_time_for("phragmen", monkeypatch)
    page = client.get(town().close().publish().url("results")).text
    assert page.count("did not finish within") == 1


def test_a_failed_count_blocks_publishing_and_can_be_run_again(monkeypatch):
    with monkeypatch.context() as patch:
        out_of_time_for("mes", patch)
        vote = town().close()
    with pytest.raises(InputError, match="no result to publish"):
        vote.publish()
    assert "did not finish" in vote.staff().get(vote.manage("checklist")).text
    vote.staff().post(vote.manage("count"))
    assert vote.publish().election.has_public_totals


def test_counting_again_stores_and_announces_one_result():
    heard = []

    def listen(contest, result, **_):
        heard.append((contest, result.rule))

    contest_counted.connect(listen)
    vote = town().close()
    counting.count_election(lambda done, total: None, vote.election.pk)
    contest_counted.disconnect(listen)
    assert heard == [(vote.contest, "mes")]
    assert Result.objects.count() == 3


def test_the_results_page_reads_no_ballots_and_takes_few_queries(client):
    url = town().close().publish().url("results")
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    assert len(queries) <= 14
    assert not any("elections_ballot" in query["sql"] for query in queries)


def test_a_higher_app_can_add_links_and_a_section(client, monkeypatch):
    def link(request, result, option):
        return format_html("<a>Why {}?</a>", option.key)

    monkeypatch.setattr(slots.option_links, "fillers", [link])
    monkeypatch.setattr(slots.result_sections, "fillers", [lambda request, result: "<b> is text"])
    page = client.get(town().close().publish().url("results")).text
    assert re.findall(r"<a>Why (.)\?</a>", page) == ["A", "C", "B"]
    assert "&lt;b&gt; is text" in page
