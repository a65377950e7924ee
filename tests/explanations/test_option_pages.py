import re
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from typing import get_args

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elections.actions.record import make_exports
from elections.engine.method import Method
from elections.engine.rules import BUDGET_RULES, SEAT_RULES
from explanations import actions
from explanations.engine.votes.facts import Code
from foundation.jobs.models import Job
from tests.elections.factories import Vote
from tests.explanations.results import (
    BALLOTS,
    COSTS,
    LEFTOVER,
    SHARES,
    explained_of,
    member_of,
    pair_url,
    upload,
    words_on,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]

GREEDY = Method("greedy", budget=Fraction(100))
TIGHT = replace(GREEDY, budget=Fraction(85))
SEATS = dict.fromkeys(COSTS, 1)
TIED = ["Pool", "Park"]

# The code, then a count in which the named option gets it, and the title of its first picture.
CASES = [
    ("paid-from-shares", SHARES, COSTS, BALLOTS, "Pool", "Where its voters’ money went"),
    ("money-spent", SHARES, COSTS, BALLOTS, "Park", "Where its voters’ money went"),
    ("too-few-supporters", SHARES, COSTS, BALLOTS, "Stage", "Where its voters’ money went"),
    ("costs-nothing", SHARES, COSTS | {"Stage": 0}, BALLOTS, "Stage", "beside that of the winners"),
    ("paid-from-leftover", *LEFTOVER, "Stage", "left over at the end"),
    ("most-votes", GREEDY, COSTS, BALLOTS, "Park", "The queue"),
    ("no-room", TIGHT, COSTS, BALLOTS, "Park", "The money that was left"),
    ("count-stopped", replace(TIGHT, skip_misfits=False), COSTS, BALLOTS, "Bench", "The queue"),
    ("withdrawn", replace(GREEDY, withdrawn=("Pool",)), COSTS, BALLOTS, "Pool", "beside that of"),
    ("over-budget", GREEDY, COSTS | {"Pool": 101}, BALLOTS, "Pool", "Its cost and the budget"),
    ("no-votes", GREEDY, COSTS, BALLOTS[:-1], "Stage", "beside that of the winners"),
    ("below-threshold", replace(GREEDY, threshold=4), COSTS, BALLOTS, "Bench", "the least that"),
    ("excluded", replace(GREEDY, exclusive=(("Pool", "Park"),)), COSTS, BALLOTS, "Park", "Only"),
    ("category-limit", replace(GREEDY, category_limits={"outdoors": Fraction(60)}),
     COSTS, BALLOTS, "Park", "Its cost and the limit"),
    ("lost-tie", replace(GREEDY, budget=Fraction(50)), COSTS, TIED, "Pool", "The tie"),
    ("chosen", Method("phragmen", seats=3), {"Pool": 1, "Park": 1, "Bench": 1}, TIED, "Bench",
     "beside that of the winners"),
    ("saved-up", replace(GREEDY, rule="phragmen"), COSTS, BALLOTS, "Pool", "had saved up"),
    ("saved-too-little", Method("phragmen", seats=2), SEATS, BALLOTS, "Stage", "had saved up"),
    ("too-few-votes", Method("av", seats=2), SEATS, BALLOTS, "Bench", "the last seat"),
    ("added-most", Method("seq-pav", seats=2), SEATS, BALLOTS, "Bench", "seat by seat"),
    ("outweighed", Method("seq-pav", seats=2), SEATS, BALLOTS, "Park", "seat by seat"),
    ("in-best-group", Method("pav", seats=2), SEATS, BALLOTS, "Bench", "were replaced"),
    ("lower-score", Method("cc", seats=2), SEATS, BALLOTS, "Park", "were given a seat"),
    ("not-chosen", Method("pav", seats=2), SEATS, BALLOTS, "Park", "beside that of the winners"),
]  # fmt: skip


@pytest.mark.parametrize(("spare", "words"), [(0, "nothing was left"), (5, "only €5 was left")])
def test_an_empty_budget_is_not_called_a_small_one(client, spare, words):
    method = replace(GREEDY, budget=Fraction(60 + spare))
    explained = upload(method, {"Pool": 60, "Park": 40}, ["Pool", "Pool", "Park"])
    assert words in client.get(explained.option_url("Park")).text


def test_the_cases_cover_every_reason():
    assert {case[0] for case in CASES} == set(get_args(Code.__value__))


@pytest.mark.parametrize(
    ("code", "method", "costs", "ballots", "key", "title"), CASES, ids=[case[0] for case in CASES]
)
def test_each_reason_has_a_picture_that_suits_it(
    client, monkeypatch, code, method, costs, ballots, key, title
):
    if code == "not-chosen":
        monkeypatch.setattr(actions, "REASONS_TIME_LIMIT", 1e-9)
    explained = upload(method, costs, ballots)
    page = client.get(explained.option_url(key)).text
    assert f'data-reason="{code}"' in page
    assert title in re.search(r"<figcaption>\s*<h2>(.*?)</h2>", page)[1]
    assert page.count("<figure") == page.count("Show the picture as a table")
    for one, other in (pair for pair in permutations(costs, 2) if key in pair):
        assert client.get(pair_url(explained, one, other)).text.count("<figure") >= 2


@pytest.mark.parametrize(
    "method",
    [
        *(Method(rule, budget=Fraction(100)) for rule in BUDGET_RULES),
        *(Method(rule, seats=3) for rule in SEAT_RULES),
        replace(SHARES, completion="phragmen"),
        replace(SHARES, comparison=True),
        Method("mes", seats=3, completion="add1u"),
    ],
    ids=lambda method: f"{method.rule}-{method.seats}-{method.completion}-{method.comparison}",
)
def test_every_rule_explains_every_option_within_the_frame(client, method):
    explained = upload(method, SEATS if method.seats else COSTS)
    make_exports(lambda *_: None, explained.election.pk)
    assert not Job.objects.exclude(state="done").exists()
    for key in COSTS:
        page = client.get(explained.option_url(key))
        assert ("What it would have taken" in page.text) == (key in explained.losers)
        assert "still working" not in page.text
        rectangles = re.findall(r'<rect x="([\d.]+)%" width="([\d.]+)%"', page.text)
        assert rectangles
        assert all(float(start) + float(width) <= 100.5 for start, width in rectangles)


def test_the_bar_splits_what_its_voters_began_with_against_its_cost(client):
    page = client.get(upload().option_url("Park"))
    # Five voters began with 50, and each paid a sixth of Pool's 50.
    assert "What its 5 voters began with €50" in words_on(page)
    assert "€8.33 Left for this option 1 €41.66 Went to “Pool”" in words_on(page)
    assert re.findall(r'<rect x="(.*?)" width="(.*?)"', page.text) == [
        ("0.00%", "90.00%"),
        ("0.00%", "16.67%"),
        ("16.67%", "83.33%"),
    ]
    assert '<line x1="90.00%"' in page.text


def test_a_long_queue_is_drawn_from_where_the_money_began_to_run_out(client):
    costs = {"a": 50, "b": 30, "c": 4, "d": 4, "e": 4, "f": 28}
    ballots = [" ".join("abcdef"[:length]) for length in range(1, 7)]
    page = client.get(upload(GREEDY, costs, ballots).option_url("f"))
    assert "2 winners further ahead had already taken €80" in words_on(page)
    assert '<rect x="30.00%" width="70.00%"' in page.text
    assert '<line x1="50.00%"' in page.text


def test_a_raised_share_is_shown_beside_the_even_one(client):
    explained = upload(replace(SHARES, completion="add1"))
    words = words_on(client.get(explained.option_url("Park")))
    assert explained.count.share > 10
    assert f"divided by voters €10 Share used in the count €{explained.count.share}" in words


def test_the_results_page_links_every_option_to_its_reason(client):
    explained = upload()
    links = re.findall(r'class="why-link" href="(.*?)"', client.get(explained.result_url).text)
    assert sorted(links) == sorted(map(explained.option_url, COSTS))


def test_options_are_found_whatever_the_case_or_accents(client):
    explained = upload(names={"Park": "Żabi Café"})
    found = client.get(explained.url("options"), {"words": "cafe ZAB"}).context["accounts"]
    assert [account.key for account in found] == ["Park"]
    assert "Nothing matches" in client.get(explained.url("options"), {"words": "zoo"}).text


def test_a_winner_with_fewer_votes_is_suggested_and_contrasted(client):
    explained = upload()
    (pair,) = client.get(explained.option_url("Park")).context["pairs"]
    words = words_on(client.get(pair.url))
    assert "Why “Bench” and not “Park”?" in words
    assert "“Park” got more votes than “Bench”" in words
    assert "At least one winner 5 voters Pool 5 voters Bench 0 voters" in words


def test_a_bad_pair_is_refused_with_the_form(client):
    explained = upload()
    pk = explained.options["Pool"].pk
    for query in ("one=1", "one=x&other=%00", f"one={pk}&other={pk}"):
        page = client.get(f"{explained.url('compare')}?{query}")
        assert page.status_code == 422, query
        assert "There is a problem" in page.text, query


def test_an_option_of_another_vote_is_not_found(client):
    one, other = upload(), upload()
    assert client.get(one.url("option", other.options["Pool"].pk)).status_code == 404


def every_page(explained):
    keys = list(explained.options)
    return [
        *map(explained.url, ("options", "compare", "made_up_ballot", "progress")),
        *map(explained.option_url, keys),
        pair_url(explained, *keys[:2]),
    ]


def test_markup_in_titles_and_any_id_stay_text(client):
    odd, title = "a/../b?c=%s#d", '"><script>alert(1)</script> %(name)s {x}'
    ballots = [ballot.replace("Pool", odd) for ballot in BALLOTS]
    costs = {odd if key == "Pool" else key: cost for key, cost in COSTS.items()}
    explained = upload(SHARES, costs, ballots, names=dict.fromkeys(costs, title))
    ticks = {f"mark-{option.pk}": "1" for option in explained.options.values()}
    pages = [client.get(url) for url in (explained.result_url, *every_page(explained))]
    pages.append(client.post(explained.url("made_up_ballot"), ticks | {"follow": ""}))
    for page in pages:
        assert page.status_code == 200
        assert "<script>alert" not in page.text
    shared = client.get(explained.option_url(odd)).text
    assert 'property="og:title" content="Why “&quot;&gt;&lt;script&gt;' in shared
    assert 'property="og:description" content="Its 6 voters had enough' in shared


def test_before_publishing_only_members_see_anything(client):
    explained, outsider = upload(publish=False), member_of(upload())
    member = member_of(explained)
    for url in (*every_page(explained), explained.url("my_ballot")):
        assert [visitor.get(url).status_code for visitor in (client, outsider)] == [404, 404]
        assert client.post(url).status_code in (404, 405)
        seen = member.get(url, follow=True)
        assert seen.status_code == 200
        assert "no-store" in seen["Cache-Control"]


def test_an_open_vote_has_no_such_pages_even_for_members():
    vote = Vote().open().cast("Pool")
    url = f"{vote.url('results')}{vote.contest.pk}/why/"
    assert vote.staff().get(url).status_code == 404
    assert explained_of(vote.close().election).url("options") == url
    assert vote.staff().get(url).status_code == 200


@pytest.mark.parametrize("options", [4, 40])
def test_pages_take_few_queries_read_no_ballots_and_start_no_work(client, options):
    explained = upload(costs=COSTS | {f"x{n}": 70 for n in range(options - 4)})
    expected = {
        explained.url("options"): 5,
        explained.option_url("Park"): 5,
        pair_url(explained, "Pool", "Park"): 5,
        explained.url("made_up_ballot"): 4,
        explained.result_url: 13,  # Two look for a budget year's map and projects.
    }
    for url, most in expected.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        assert len(queries) <= most, url
        assert all(query["sql"].startswith("SELECT") for query in queries)
        assert not any('"packed"' in query["sql"] for query in queries)
