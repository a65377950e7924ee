"""Where and when a vote was held, as a Pabulib file must say."""

import re
from collections.abc import Mapping

from babel.core import get_global

from elections.models import Election, Publication

NO_COUNTRY = "Worldwide"
DATE = re.compile(r"([0-9]{2}\.[0-9]{2}\.)?[0-9]{4}")


def country_name(code_or_name: str) -> str:
    """In English, as ISO 3166 has it. Empty if there is no such country."""
    import pycountry  # Its tables take a moment to load.

    try:
        country = pycountry.countries.lookup(code_or_name)
    except LookupError:
        return ""
    return str(getattr(country, "common_name", country.name))


def stated_place(meta: Mapping[str, str]) -> dict[str, str]:
    """What an uploaded file says, as the fields of a `Publication`."""
    country = meta.get("country", "")
    dates = {key: meta.get(key, "") for key in ("date_begin", "date_end")}
    return {
        "country": country if country == NO_COUNTRY else country and country_name(country),
        "unit": meta.get("unit", "")[:200],
        "instance": meta.get("instance", "")[:50],
        **(dates if all(map(DATE.fullmatch, dates.values())) else {}),
    }


def place_of(election: Election) -> dict[str, str]:
    """What the organiser or the file said. Otherwise the time zone gives the country."""
    stated = Publication.objects.filter(election=election).first() or Publication()
    year = str(election.created_at.astimezone(election.zone).year)
    begin, end = (
        f"{when.astimezone(election.zone):%d.%m.%Y}" if when else year
        for when in (election.opens_at, election.closes_at)
    )
    zone = get_global("zone_aliases").get(election.timezone, election.timezone)
    territory = get_global("zone_territories").get(zone, "ZZ")
    return {
        "country": stated.country or country_name(territory) or NO_COUNTRY,
        "unit": stated.unit or election.organisation.name,
        "instance": stated.instance or (stated.date_end or end)[-4:],
        "date_begin": stated.date_begin or begin,
        "date_end": stated.date_end or end,
    }
