"""Which outline each spot is in."""

from collections.abc import Sequence

import numpy as np
import shapely

from budgets.engine.geography.bounds import Spot


def locate(outlines: Sequence[bytes], spots: Sequence[Spot]) -> list[int | None]:
    """For each spot, the index of the smallest outline that covers it, or the first of equals."""
    shapes = [shapely.from_wkb(outline) for outline in outlines]
    longitudes, latitudes = np.array(spots, dtype=float).reshape(-1, 2).T
    found = np.full(len(spots), -1)
    for index in sorted(range(len(shapes)), key=lambda index: shapes[index].area):
        # Part by part, since parts that overlap would cancel out in one test.
        for part in shapely.get_parts(shapes[index]):
            shapely.prepare(part)
            found[shapely.intersects_xy(part, longitudes, latitudes) & (found < 0)] = index
    return [None if index < 0 else int(index) for index in found]
