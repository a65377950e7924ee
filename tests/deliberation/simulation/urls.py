from deliberation.actions import simulating
from deliberation.engine.simulation.settings import Settings
from foundation.access.permissions import Permission
from tests.url_walk import Url


def declare(organisation):
    waiting = simulating.start(organisation, None, "form", Settings())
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
