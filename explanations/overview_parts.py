"""What the pages about the whole count read, worked out once by the job."""

from typing import Any

from elections.engine.profile import Profile
from elections.engine.result import Count
from elections.models import Contest


def replay(profile: Profile, count: Count, contest: Contest) -> object:
    from explanations.engine.votes.overview.replay import find_replay

    return find_replay(profile, count)


def flows(profile: Profile, count: Count, contest: Contest) -> object:
    from explanations.engine.votes.overview.flows import find_flows

    return find_flows(profile, count)


def fairness(profile: Profile, count: Count, contest: Contest) -> dict[str, Any]:
    from explanations.engine.votes.overview import certificate, groups, spending

    homes = {home.district: home.unpack() for home in contest.homes.all()}
    return {
        "certificate": certificate.certify(profile, count),
        "groups": groups.check_groups(profile, count),
        "districts": spending.by_district(profile, count),
        "categories": spending.by_category(profile, count),
        "homes": spending.by_home(profile, count, homes),
    }
