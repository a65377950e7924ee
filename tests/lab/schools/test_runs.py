import json

import pytest

from foundation.messages import InputError
from lab.schools.engine.model import MODEL
from lab.schools.engine.settings import STRATEGIES, Settings
from lab.schools.engine.simulation import schedule
from tests.lab.schools.towns import NODES, ROAD, outcome, road
from tests.shared_data import ELECTIONS, needs_shared_data


def ends(result):
    return [{row[2], row[4]} for row in result.sheets["links"].rows()]


def test_a_divided_road_by_hand():
    assert outcome(road(), strategy="none").figures == {
        "dissimilarity": 1,
        "dissimilarity_without_links": 1,
        "initial_dissimilarity": 1,
        "residential_dissimilarity": 1,
        "travel_time": pytest.approx(0.4),
        "first_choice": 1,
        "links_added": 0,
        "kilometres": None,
    }


def test_a_full_school_sends_pupils_on():
    files = road(schools="name,node,capacity\nWest,a,5\nEast,e,15\nShut,c,0\n")
    figures = outcome(files, strategy="none").figures
    assert (figures["dissimilarity"], figures["first_choice"]) == pytest.approx((0.5, 0.75))


def test_a_school_without_places_gets_no_link():
    files = road(schools="name,node,capacity\nShut,a,0\nMid,c,20\n")
    result = outcome(files)
    assert [row[2] for row in result.sheets["links"].rows()] == ["c"]
    shut, tolerance = map(str, result.notes)
    assert shut == "Schools with no places were left out: Shut."
    assert "no “tolerance”: 4." in tolerance
    assert len(outcome(files, tolerance=0.5).notes) == 1


@pytest.mark.parametrize("composition", ["updated", "frozen"])
def test_a_run_says_what_a_run_without_its_links_gives(composition):
    common = {"rounds": 5, "links": 6, "composition": composition}
    none, linked = (outcome(MODEL.example(), 3, strategy=s, **common) for s in ("none", "random"))
    assert linked.figures["dissimilarity_without_links"] == none.figures["dissimilarity"]
    for plot, line in (("segregation", "dissimilarity"), ("travel", "travel_time")):
        lines = linked.courses[plot].lines
        assert lines["without_links"] == none.courses[plot].lines[line] != lines[line]


@pytest.mark.parametrize("given", [{"strategy": "none"}, {"links": 0}, {"alpha": 0}, {"alpha": 1}])
def test_settings_that_are_called_unused_change_nothing(given):
    others = {
        "strategy": "degree", "links": 9, "longest_link": 1.0, "link_time": 7.0,
        "composition": "frozen", "tolerance": 0.3, "uniform_appeal": 0.1, "utility": "product",
    }  # fmt: skip
    changes = {name: others[name] for name in MODEL.unused(Settings(**given))}
    assert changes
    before, after = (outcome(MODEL.example(), rounds=3, **given, **more) for more in ({}, changes))
    assert before.figures == after.figures


def test_betweenness_is_refused_where_it_would_take_hours():
    city = MODEL.read(road(edges=ROAD["edges.csv"] + "".join(f"a,{n}\n" for n in range(2000))))
    assert MODEL.seconds(Settings(), city) > 0
    with pytest.raises(InputError, match="Betweenness takes 2000 neighbourhoods at most"):
        MODEL.seconds(Settings(strategy="group_betweenness"), city)


def test_travel_times_count_and_a_new_link_takes_its_own():
    edges = "from,to,minutes\na,b,2.5\nb,c,10\nc,d,10\nd,e,5\n"
    people = "node,group,count\na,red,1\ne,blue,1\n"
    files = road(edges=edges, population=people, schools="name,node,capacity\nWest,a,2\n")
    for link_time, expected in ((0.0, 5 / 2), (1.5, 1.5 / 2)):
        result = outcome(files, strategy="group_closeness", link_time=link_time)
        assert ends(result) == [{"a", "e"}]
        assert result.courses["travel"].lines["travel_time"] == [27.5 / 2, expected]


def test_pupils_see_last_rounds_mix_only_when_it_is_updated():
    """All want an even mix. Nobody lives at Mid, so it starts even, and everyone goes there.

    Its 3 red to 13 blue then score 0.375 with both groups, against 0.5 for West's 3 to 1.
    """
    files = road(
        population="node,group,count\na,red,3\na,blue,1\ne,blue,12\n",
        schools="name,node,capacity\nWest,a,16\nMid,c,16\n",
    )
    common = {"strategy": "none", "alpha": 1.0, "tolerance": 0.5, "uniform_appeal": 0.0}
    for composition, at_west in (("frozen", [0, 0]), ("updated", [13, 3])):
        west = outcome(files, composition=composition, **common).detail["schools"][1]
        assert (west["name"], west["enrolled"]) == ("West", [[0, 0], at_west])


def test_links_open_every_second_round_and_never_in_the_first():
    assert list(schedule(25, 50).elements()) == [2, *range(3, 50, 2)]
    assert schedule(7, 2) == {2: 7}
    assert not schedule(0, 5)


@pytest.mark.parametrize("strategy", list(STRATEGIES)[1:])
def test_no_link_is_added_twice_and_the_planner_stops_when_none_is_left(strategy):
    found = ends(outcome(road(), strategy=strategy, links=20, rounds=4))
    missing = [set(pair) for pair in ("ac", "ad", "ae", "bd", "be", "ce")]
    assert found
    assert all(found.count(link) == 1 and link in missing for link in found)
    if strategy in ("random", "degree"):
        assert len(found) == (6 if strategy == "random" else 5)


@pytest.mark.parametrize("strategy", ["random", "closeness"])
def test_links_keep_within_the_longest_allowed(strategy):
    result = outcome(road(nodes=NODES), strategy=strategy, links=9, longest_link=2.5)
    lengths = [link["kilometres"] for link in result.detail["links"]]
    assert lengths == pytest.approx([2.224] * (3 if strategy == "random" else 2), abs=0.001)
    with pytest.raises(InputError, match="“lon” and “lat”"):
        MODEL.seconds(Settings(longest_link=2.5), MODEL.read(road()))


def test_the_seed_decides_everything_and_strategies_meet_the_same_lotteries():
    files = MODEL.example()
    first, again, other = (outcome(files, seed, strategy="random") for seed in (1, 1, 2))
    assert json.dumps(first.detail, allow_nan=False) == json.dumps(again.detail)
    assert first.detail["links"] != other.detail["links"]
    # Where travel does not count, links change nothing, so only the lotteries could differ.
    a, b = (outcome(files, 1, strategy=s, alpha=1.0, rounds=4) for s in ("none", "random"))
    assert a.courses["segregation"] == b.courses["segregation"]


def test_without_coordinates_a_road_is_drawn_in_order():
    across = [node["at"][0] for node in outcome(road()).detail["nodes"]]
    assert [0, 0.25, 0.5, 0.75, 1] in (across, across[::-1])


@needs_shared_data
@pytest.mark.parametrize(
    ("utility", "composition", "without", "with_links"),
    [
        ("sum", "frozen", 0.495, 0.355),
        ("product", "frozen", 0.625, 0.48),
        ("sum", "updated", 0.82, 0.495),
    ],
)
def test_amsterdam_gives_what_other_implementations_give(utility, composition, without, with_links):
    files = {path.name: path.read_bytes() for path in (ELECTIONS.parent / "schools").iterdir()}
    common = {"utility": utility, "composition": composition, "links": 25, "lotteries": 2}
    is_frozen = composition == "frozen"
    for seed in range(2 if is_frozen else 1):
        # Frozen rounds do not affect each other, so the first and the last are enough.
        figures = outcome(files, seed, rounds=2 if is_frozen else 50, **common).figures
        found = figures["dissimilarity_without_links"], figures["dissimilarity"]
        assert found == pytest.approx((without, with_links), abs=0.03 if is_frozen else 0.1)
        assert figures["residential_dissimilarity"] == pytest.approx(0.395803, abs=1e-6)
