import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from budgets.engine.geography import geojson
from budgets.engine.geography.drawing import SKETCH_POINTS, draw
from budgets.engine.geography.geojson import read_areas, read_shapes
from budgets.engine.geography.locating import locate
from foundation.messages import InputError
from tests.budgets.map.towns import EAST, TOWN, WEST, feature, file_of, square


def names_at(data, spots):
    drawn = draw(read_areas(data))
    found = locate([each.exact for each in drawn], spots)
    return [None if index is None else drawn[index].name for index in found]


def with_geometry(geometry):
    return file_of(WEST | {"geometry": geometry}, EAST)


def crs(name):
    return {"type": "name", "properties": {"name": name}}


RINGS = WEST["geometry"]["coordinates"]
SAME_TOWN = {
    "plain": TOWN,
    "byte-order mark": b"\xef\xbb\xbf" + TOWN,
    "UTF-16": TOWN.decode().encode("utf-16"),
    "CRS84": file_of(WEST, EAST, crs=crs("urn:ogc:def:crs:OGC:1.3:CRS84")),
    "ETRS89": file_of(WEST, EAST, crs=crs("urn:ogc:def:crs:EPSG::4258")),
    "multipolygon": with_geometry({"type": "MultiPolygon", "coordinates": [RINGS]}),
    "collection": with_geometry({"type": "GeometryCollection", "geometries": [WEST["geometry"]]}),
    "heights": file_of(feature("West", *([[*p, 90] for p in ring] for ring in RINGS)), EAST),
    "clockwise": file_of(feature("West", *(ring[::-1] for ring in RINGS)), EAST),
    "unclosed": file_of(feature("West", *(ring[:-1] for ring in RINGS)), EAST),
    "twice": file_of(WEST, EAST, feature(" WEST ", *RINGS)),
    "with a pin": file_of(WEST, EAST, {"geometry": {"type": "Point", "coordinates": [21, 52]}}),
    "with no shape": file_of(WEST, EAST, {"type": "Feature", "geometry": None}),
}


@pytest.mark.parametrize("form", SAME_TOWN)
def test_a_file_reads_the_same_however_it_was_saved(form):
    spots = [(21.01, 52.01), (21.15, 52.05), (21.05, 52.05), (22, 52)]
    assert names_at(SAME_TOWN[form], spots) == ["West", "East", None, None]


def nested(depth):
    inner = nested(depth - 1) if depth else WEST["geometry"]
    return {"type": "GeometryCollection", "geometries": [inner]}


REFUSED = {
    "EPSG:27700": file_of(WEST, crs=crs("urn:ogc:def:crs:EPSG::27700")),
    "EPSG:4277": file_of(WEST, crs={"type": "EPSG", "properties": {"code": 4277}}),
    "projected": file_of(feature("A", square(530_000, 180_000, 900))),
    "latitude first": file_of(feature("A", square(35.6, 139.7, 0.1))),
    "TopoJSON": b'{"type": "Topology"}',
    "Esri JSON": b'{"spatialReference": {"wkid": 102100}, "features": []}',
    "KML": b"<?xml version='1.0'?><kml/>",
    "Shapefile": b"PK\x03\x04\xff",
    "cut short": TOWN[:-9],
    "not a GeoJSON": b"[1]",
    "no areas": with_geometry(None).replace(b"Polygon", b"MultiLineString"),
    "Shape 2 is damaged": file_of(WEST, feature("A", [[1, 2], [3, None], [4, 5]])),
    "Shape 1 is damaged": file_of(feature("A", [[1, 2], [3, 4]])),
    "Look at shape 2": file_of(WEST, EAST | {"properties": None}),
    "Look at shape 1": file_of(feature("\ud800", *RINGS)),
    "groups inside": with_geometry(nested(geojson.MAX_NESTING)),
    "too many groups": b"[" * 200_000,
    "250,000 points": b"[" + b"[]," * geojson.MAX_POINTS + b"[]]",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError) as refusal:
        read_shapes(REFUSED[cause]).names()
    assert cause in str(refusal.value)


def test_the_likeliest_name_comes_first():
    rows = [("1", "Town", "Mill End"), ("2", "Town", "Docks")]
    features = [WEST | {"properties": {"id": a, "city_name": b, "WD21NM": c}} for a, b, c in rows]
    names = read_shapes(file_of(*features)).names()
    assert next(iter(names.items())) == ("WD21NM", ["Mill End", "Docks"])


def test_a_name_with_its_accents_saved_apart_is_the_name_that_people_type():
    apart = WEST | {"properties": {"name": "Z\u0307abia Go\u0301ra"}}
    assert read_shapes(file_of(apart)).names() == {"name": ["\u017babia G\u00f3ra"]}


def test_a_border_that_crosses_itself_holds_both_its_halves():
    bow_tie = feature("A", [[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]])
    spots = [(0.2, 1), (1.8, 1), (1, 0.2)]
    assert names_at(file_of(bow_tie, bow_tie), spots) == ["A", "A", None]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.integers(1, 5)] * 3), min_size=1, max_size=4))
def test_a_spot_is_in_the_smallest_square_that_covers_it(squares):
    data = file_of(*(feature(str(n), square(*each)) for n, each in enumerate(squares)))
    spots = [(x / 2, y / 2) for x in range(0, 22, 3) for y in range(0, 22, 3)]

    def smallest(x, y):
        around = [
            (side, str(n))
            for n, (west, south, side) in enumerate(squares)
            if west <= x <= west + side and south <= y <= south + side
        ]
        return min(around)[1] if around else None

    assert names_at(data, spots) == [smallest(*spot) for spot in spots]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.recursive(
        st.none() | st.integers(-3, 3) | st.floats() | st.text("1a", max_size=2),
        lambda inner: st.lists(inner, max_size=4),
        max_leaves=8,
    )
)
def test_odd_coordinates_are_drawn_or_refused(odd):
    for rings in (odd, [odd], [[odd, [0, 0], [0, 0]]], [[odd] * 3]):
        try:
            areas = read_areas(with_geometry({"type": "Polygon", "coordinates": rings}))
        except InputError:
            continue
        assert json.dumps([drawn.sketch for drawn in draw(areas)], allow_nan=False)


def test_a_detailed_border_is_sketched_lightly_and_kept_exactly():
    angles = np.linspace(0, 2 * np.pi, 12_000, endpoint=False)
    radii = 0.1 + 0.0002 * (np.arange(len(angles)) % 2)
    ring = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    (drawn,) = draw(read_areas(file_of(feature("Saw", ring.tolist()))))
    sketch = np.array(drawn.sketch["polygons"][0][0])
    assert 30 < len(sketch) <= SKETCH_POINTS
    assert np.hypot(*sketch.T) == pytest.approx(0.1, abs=0.0003)
    in_a_tooth, between_teeth = ring[1] * 0.9999, ring[2] * 1.0001
    assert locate([drawn.exact], [in_a_tooth, between_teeth]) == [0, None]


def test_parts_that_meet_are_drawn_as_one():
    data = file_of(feature("A", square(0, 0, 1)), feature("A", square(1, 0, 1)))
    ((ring,),) = draw(read_areas(data))[0].sketch["polygons"]
    assert {(0, 0), (2, 0), (2, 1), (0, 1)} <= set(map(tuple, ring))
