import math
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.messages import InputError
from lab.evacuation.engine.model import MODEL
from lab.evacuation.engine.reading import read_room
from lab.evacuation.engine.room import DIRECTIONS, step_length
from lab.evacuation.engine.settings import Settings
from tests.lab.evacuation.rooms import CORRIDOR, places, room_of


def test_things_take_the_squares_under_them():
    room = room_of(
        "room,,,5,3", "door,5,1,0,1", "wall,1,0,0,1", "pillar,2,0,2,2", "column,0.1,2.6,0.2,0.2"
    )
    assert places(room, room.exits) == {(9, 2), (9, 3)}
    assert places(room, room.walls) == {(2, 0), (2, 1)}
    block = {(x, y) for x in range(4, 8) for y in range(4)}
    assert places(room, room.pillars) == block - {(4, 0), (7, 0), (4, 3), (7, 3)} | {(0, 5)}


def test_people_start_in_the_far_half_unless_a_start_is_given():
    room = room_of("room,0,0,4.5,1", "exit,4.5,0,0,1")
    assert places(room, room.starts) == {(x, y) for x in range(4) for y in range(2)}
    room = room_of(*CORRIDOR, "start,2,0,1,0.5")
    assert places(room, room.starts) == {(4, 0), (5, 0)}


def test_the_way_out_goes_around_walls_but_through_pillars():
    for kind, expected in (("pillar", 7), ("wall", 5 + 2 * math.sqrt(2))):
        room = room_of("room,0,0,4,1.5", "exit,4,0.5,0,0.5", f"{kind},2,0.5,0.5,0.5")
        assert room.distance[room.grid.square(0, 1)] == pytest.approx(expected)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12))
def test_distances_are_those_of_networkx(walls):
    rows = [f"wall,{x / 2},{y / 2},0.5,0.5" for x, y in walls]
    room = room_of("room,0,0,3,2.5", "exit,3,1,0,0.5", *rows)
    free = {(x, y) for x in range(6) for y in range(5)} - walls
    graph = nx.Graph()
    for one, other in combinations(free, 2):
        corners = {(one[0], other[1]), (other[0], one[1])}
        if math.dist(one, other) < 1.5 and corners & free:
            graph.add_edge(one, other, weight=math.dist(one, other))
    expected = nx.single_source_dijkstra_path_length(graph, (5, 2))
    assert {room.grid.place(s): far for s, far in room.distance.items()} == pytest.approx(expected)
    for square in room.distance.keys() - room.exits:
        (x, y), heading = room.grid.place(square), room.heading[square]
        ahead = (x + DIRECTIONS[heading][0], y + DIRECTIONS[heading][1])
        assert expected[ahead] + step_length(heading) == pytest.approx(expected[x, y])


def test_a_table_as_a_spreadsheet_saves_it():
    saved = (
        "Town hall\r\n\r\nType;X (m);Y (m);Width (m);Height (m);Note\r\n"
        "ROOM;;;4;1,5;\r\n;;;;;\r\nExit;4;0;0;1,5;east\r\n"
    )
    assert read_room({"Hall.CSV": saved.encode("utf-8-sig")}) == room_of(*CORRIDOR)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (CORRIDOR[1:], "Exactly one row"),
        ([*CORRIDOR, CORRIDOR[0]], "Line 4: Exactly one row"),
        (CORRIDOR[:1], "no way out"),
        (["room,1,0,4,4", CORRIDOR[1]], "Line 2: The room must be at"),
        (["room,0,0,400,300", CORRIDOR[1]], "Line 2.*400"),
        ([*CORRIDOR, "sofa,1,1,1,1"], "Line 4: “sofa” is not a kind"),
        ([*CORRIDOR, "pillar,3.5,0,1,1"], "Line 4: This reaches outside"),
        ([*CORRIDOR, "pillar,,0,1,1"], "Line 4: “x” is missing"),
        ([*CORRIDOR, "pillar,1,0,0,1"], "Line 4: A pillar needs"),
        ([*CORRIDOR, "wall,3,0,0,1.5"], "No part of the floor"),
        ([*CORRIDOR, "wall,2,0,0,1.5", "start,0,0,1,1"], "the start at x = 0, y = 0"),
        ([*CORRIDOR, "wall,2,0,0,1", "wall,2.5,1,0,0.5", "start,0,0,1,1"], "cannot reach"),
        ([*CORRIDOR, *["wall,0,0,0,0"] * 299], "more than 300 rows"),
    ],
)
def test_a_room_that_cannot_be_used_is_refused(rows, message):
    with pytest.raises(InputError, match=f"room.csv: .*{message}"):
        room_of(*rows)


def test_more_people_than_places_are_refused():
    room = room_of(*CORRIDOR, "start,0,0,1,1")
    assert MODEL.seconds(Settings(people=4), room) > 0
    with pytest.raises(InputError, match="room for 4 to start"):
        MODEL.seconds(Settings(people=5), room)
