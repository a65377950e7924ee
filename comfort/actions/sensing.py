"""Readings that sensors post. Faults are for programmers, so they are not translated."""

from datetime import timedelta
from typing import Annotated, Literal

from django.db import transaction
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from comfort.engine.readings.values import EARLIEST, POSSIBLE, in_celsius
from comfort.models import Building, Reading
from foundation.tables import plain_words

MAX_READINGS = 2_000
CLOCK_SLACK = timedelta(minutes=10)


class _Posted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    zone: Annotated[str, Field(max_length=100)]
    at: AwareDatetime
    temperature: float
    humidity: Annotated[float, Field(ge=POSSIBLE[1][0], le=POSSIBLE[1][1])] | None = None
    carbon_dioxide: Annotated[float, Field(ge=POSSIBLE[2][0], le=POSSIBLE[2][1])] | None = None


class _Batch(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    unit: Literal["C", "F"]
    readings: Annotated[list[_Posted], Field(min_length=1, max_length=MAX_READINGS)]


class Refused(ValueError):
    """Says where in the body the first fault is, and what it is."""


def post_readings(building: Building, body: bytes) -> int:
    """All or none. A reading takes the place of one for the same zone and second."""
    try:
        batch = _Batch.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(f"{'.'.join(map(str, fault['loc'])) or 'body'}: {fault['msg']}") from None
    with transaction.atomic():
        readings = _readings(building, batch)
        Reading.objects.bulk_create(
            readings,
            update_conflicts=True,
            unique_fields=["zone", "at"],
            update_fields=["temperature", "humidity", "carbon_dioxide", "upload_id"],
        )
    return len(readings)


def _readings(building: Building, batch: _Batch) -> list[Reading]:
    zones = {word: z.pk for z in building.zones.all() for word in (plain_words(z.name), z.key)}
    (lowest, highest), latest = POSSIBLE[0], timezone.now() + CLOCK_SLACK
    found: dict[tuple[int, int], Reading] = {}
    for index, posted in enumerate(batch.readings):
        celsius = round(in_celsius(posted.temperature, batch.unit), 3)
        if (zone_id := zones.get(plain_words(posted.zone))) is None:
            raise Refused(f"readings.{index}.zone: The building has no such zone")
        if not EARLIEST <= posted.at <= latest:
            raise Refused(f"readings.{index}.at: This is in the future, or before 1990")
        if not lowest <= celsius <= highest:
            raise Refused(f"readings.{index}.temperature: Not between {lowest} and {highest} °C")
        reading = Reading(
            zone_id=zone_id,
            at=posted.at.replace(microsecond=0),
            temperature=celsius,
            humidity=posted.humidity,
            carbon_dioxide=posted.carbon_dioxide,
        )
        twin = found.setdefault((zone_id, int(posted.at.timestamp())), reading)
        if _values(twin) != _values(reading):
            raise Refused(f"readings.{index}: An earlier reading differs for this zone and time")
    return list(found.values())


def _values(reading: Reading) -> tuple[float | None, ...]:
    return reading.temperature, reading.humidity, reading.carbon_dioxide
