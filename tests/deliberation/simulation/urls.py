from dataclasses import asdict

from deliberation.engine.simulation.settings import Settings
from foundation.access.permissions import Permission
from tests.url_walk import Url


def declare(organisation):
    """Made with no job, so that it stays without a report however jobs are run."""
    waiting = organisation.simulations.create(key="waiting", settings=asdict(Settings()))
    inside = {"org": organisation.slug}
    one = inside | {"key": waiting.key}
    return [
        Url("deliberation:simulations", Permission.VIEW_RESULTS, inside),
        Url("deliberation:new_simulation", Permission.SIMULATE, inside),
        Url("deliberation:simulation", Permission.VIEW_RESULTS, one),
        Url("deliberation:simulation_csv", Permission.VIEW_RESULTS, one, status=404),
        Url("deliberation:simulation_json", Permission.VIEW_RESULTS, one, status=404),
        Url("deliberation:delete_simulation", Permission.SIMULATE, one),
    ]
