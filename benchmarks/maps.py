"""The map with 5,000 made-up proposals, and reading the largest file of outlines."""

import json
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.measuring import Inputs, Row, timed
from benchmarks.own_site import start_site

PROPOSALS = 5_000


def outlines(points: int) -> bytes:
    """Twenty round districts with ragged borders."""
    rng = np.random.default_rng(1)
    angles = np.linspace(0, 2 * np.pi, points // 20)
    features = []
    for number in range(20):
        radii = 0.018 + rng.normal(0, 0.00002, len(angles)).cumsum()
        centre = (21 + number % 5 * 0.04, 52 + number // 5 * 0.04)
        ring = centre + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        geometry = {"type": "Polygon", "coordinates": [ring.tolist()]}
        properties = {"name": f"District {number}"}
        features.append({"type": "Feature", "properties": properties, "geometry": geometry})
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def run(inputs: Inputs) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        start_site(folder)
        from django.test import Client

        process = city()
        for points in (24_000, 240_000):
            data = outlines(points)
            ours, _ = timed(partial(_save, process, data), 3)
            theirs, _ = timed(partial(json.loads, data), 3)
            yield Row(f"Read and save outlines of {points:,} points", ours, "json.loads", theirs)

        client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        bare, _ = timed(partial(client.get, "/sign-in/"), 9)
        for name in ("map", "map_points", "map_background"):
            seconds, response = timed(partial(client.get, process.url(name)), 9)
            assert response.status_code == 200
            task = f"{name}, {len(response.content) // 1000} kB compressed"
            yield Row(task, seconds * 1000, "the sign-in page", bare * 1000, "ms")


def _save(process: Any, data: bytes) -> None:
    from budgets.actions.districts import save_outlines
    from budgets.engine.geography.geojson import read_areas

    save_outlines(process, None, read_areas(data))


def city() -> Any:
    from budgets.models import Process, Proposal, Standing
    from foundation.access.models import Organisation

    process = Process.objects.create(
        organisation=Organisation.objects.get(),
        slug="year",
        title="Budget",
        timezone="UTC",
        currency="EUR",
        is_public=True,
    )
    rng = np.random.default_rng(2)
    words = ["".join(rng.choice(list("aeioubdklmnrst"), 6)) for _ in range(1000)]
    Proposal.objects.bulk_create(
        Proposal(
            process=process,
            number=number,
            title=" ".join(rng.choice(words, 6)),
            text=" ".join(rng.choice(words, 150)),
            standing=Standing.SENT,
            longitude=round(rng.uniform(20.98, 21.18), 6),
            latitude=round(rng.uniform(51.98, 52.14), 6),
        )
        for number in range(1, PROPOSALS + 1)
    )
    return process
