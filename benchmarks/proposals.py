"""Server time for citizens' lists of made-up proposals, beside the sign-in page."""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import accumulate
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measuring import Inputs, Row
from benchmarks.own_site import start_site
from benchmarks.pages import Request, milliseconds

SIZES = (5_000, 50_000)


def run(inputs: Inputs) -> Iterator[Row]:
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdeiklmnoprstu", k=3 + n % 7)) for n in range(4000)]
    with TemporaryDirectory() as folder:
        start_site(folder)
        bare = milliseconds(("/sign-in/", None))
        for size in SIZES:
            process = _filled(size, words, chance)
            listed = process.url("proposals")
            typed = {"title": " ".join(words[:10]), "text": " ".join(words[100:140])}
            requests: dict[str, Request] = {
                "Shuffled list": (listed, None),
                "Last page by support": (f"{listed}?order=support&page=9999", None),
                "By cost": (f"{listed}?order=cost", None),
                "Search": (f"{listed}?q={words[3]}+{words[40]}", None),
                "Similar": (process.url("similar"), typed),
                "One proposal": (process.url("proposal", size), None),
            }
            for name, request in requests.items():
                yield Row(
                    f"{name}: {size:,}", milliseconds(request), "the sign-in page", bare, "ms"
                )


def _filled(size: int, words: list[str], chance: random.Random) -> Any:
    """Each has 150 words, drawn by Zipf's law, and a picture with no pixels: lists read none."""
    from django.utils import timezone

    from budgets.models import Picture, Process, Proposal, Standing
    from foundation.access.models import Organisation

    process = Process.objects.create(
        organisation=Organisation.objects.get(),
        slug=f"year-{size}",
        title="Made-up year",
        timezone="UTC",
        currency="EUR",
        is_public=True,
        proposals_open_at=timezone.now() - timedelta(days=1),
    )
    districts = [process.districts.create(name=f"District {n}") for n in range(18)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    proposals = [
        Proposal(
            process=process,
            number=number,
            title=" ".join(chance.choices(words, cum_weights=weights, k=6)),
            text=" ".join(chance.choices(words, cum_weights=weights, k=150)),
            district=chance.choice(districts),
            rough_cost=chance.randrange(1000, 500_000),
            support_count=chance.randrange(500),
            standing=Standing.SENT,
        )
        for number in range(1, size + 1)
    ]
    for proposal in proposals:
        proposal.index()
    Proposal.objects.bulk_create(proposals)
    Picture.objects.bulk_create(Picture(proposal=one, width=4, height=3) for one in proposals)
    return process
