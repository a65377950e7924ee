"""A day's plan from the database, with its whole frontier. The peer is the target of 5 s."""

import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta

from benchmarks.measuring import Inputs, Row, timed
from benchmarks.own_site import start_site

VOTES_EACH, DAYS, TARGET = 50, 60, 5.0


def seconds_to_plan(folder: str, zones: int, people: int) -> float:
    start_site(folder)
    import numpy as np
    from django.db import transaction
    from django.utils import timezone

    from comfort import schedules, stored_readings
    from comfort.engine.day_schedules import PARTS
    from comfort.models import Occupant, Plan, Vote
    from foundation.access.models import Organisation

    chance = np.random.default_rng(1)
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    with transaction.atomic():
        building = Organisation.objects.get().buildings.create(
            name="Tower", timezone="UTC", open_days=list(range(7))
        )
        rooms = [building.zones.create(name=str(n), area=400) for n in range(zones)]
        for room in rooms:
            readings = np.full((DAYS * 144, 4), np.nan)
            readings[:, 0] = now.timestamp() - 600 * np.arange(len(readings))
            readings[:, 1] = chance.normal(22, 1.5, len(readings))
            stored_readings.add(room.pk, readings)
        for number in range(people):
            room, ideal = rooms[number % zones], chance.normal(22.5, 1.5)
            occupant = building.occupants.create(
                zone=room,
                arrives=int(chance.integers(8, 11)),
                leaves=int(chance.integers(14, 19)),
                temperatures={part: ideal + chance.normal(0, 0.5) for part in PARTS},
            )
            ago = chance.choice(DAYS * 24, VOTES_EACH, replace=False).tolist()
            answers = ((22 - ideal + chance.normal(0, 2, VOTES_EACH)) / 2).astype(int).clip(-1, 1)
            Vote.objects.bulk_create(
                Vote(occupant=occupant, zone=room, hour=at, at=at, preference=int(answer))
                for at, answer in zip((now - timedelta(hours=h) for h in ago), answers, strict=True)
            )
    today = schedules.today(building)
    yesterday = schedules.plan_for(building, today)
    for days in range(1, DAYS + 1):
        building.plans.create(day=today - timedelta(days), read_at=now, zones=yesterday.zones)

    def plan() -> int:
        Plan.objects.filter(day=today).delete()
        return len(schedules.published(building, today))

    seconds, slots = timed(plan, repeats=3)
    if slots != zones * 10 or Occupant.objects.count() != people:
        raise SystemExit("The plan is not whole.")
    return seconds


def run(inputs: Inputs | None, zones: int = 50, people: int = 2000) -> Iterator[Row]:
    processes = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, processes) as pool:
        seconds = pool.submit(seconds_to_plan, folder, zones, people).result()
    task = f"Plan a day: {zones} zones, {people:,} occupants, {people * VOTES_EACH:,} votes"
    yield Row(task, seconds, "The target", TARGET)


if __name__ == "__main__":
    print(*run(None), sep="\n")
