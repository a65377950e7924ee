"""Made-up districts whose answers can be read off by eye."""

import json

from budgets.actions.districts import save_outlines
from budgets.engine.geography.geojson import read_areas


def square(west, south, side):
    east, north = west + side, south + side
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *rings, **properties):
    geometry = {"type": "Polygon", "coordinates": list(rings)}
    return {"type": "Feature", "properties": {"name": name} | properties, "geometry": geometry}


def file_of(*features, **members):
    return json.dumps({"type": "FeatureCollection", "features": features} | members).encode()


# West has a lake in its middle.
WEST = feature("West", square(21.0, 52.0, 0.1), square(21.04, 52.04, 0.02))
EAST = feature("East", square(21.1, 52.0, 0.1))
TOWN = file_of(WEST, EAST)
IN_WEST = {"latitude": 52.01, "longitude": 21.01}
IN_EAST = {"latitude": 52.05, "longitude": 21.15}
IN_THE_LAKE = {"latitude": 52.05, "longitude": 21.05}


def outlined(process, data=TOWN, **options):
    save_outlines(process, None, read_areas(data), **options)
    return process
