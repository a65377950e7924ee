"""Where voters live."""

from elections.models import Election
from elections.models.election import DistrictRule


def districts_of(election: Election) -> list[str]:
    return list(dict.fromkeys(c.district for c in election.contests.all() if c.district))


def home_districts(election: Election) -> list[str]:
    """Those of which every voter needs one. Empty if a voter's home does not matter."""
    return districts_of(election) if election.district_rule == DistrictRule.HOME else []
