from dataclasses import asdict

from comfort.engine.control.settings import Settings
from foundation.access.permissions import Permission
from tests.url_walk import Url


def declare(organisation):
    """Made with no job, so that it stays without a report however jobs are run."""
    building = organisation.buildings.create(name="Simulated", timezone="UTC")
    building.simulations.create(key="waiting", settings=asdict(Settings()))
    inside = {"org": organisation.slug, "key": building.key}
    who = Permission.MANAGE_BUILDINGS
    return [
        Url("comfort:simulation", who, inside),
        Url("comfort:simulation_report", who, inside | {"run": "waiting"}),
        Url("comfort:simulation_json", who, inside | {"run": "waiting"}, status=404),
        Url("comfort:delete_simulation", who, inside | {"run": "waiting"}),
        Url("comfort:delete_simulation", who, inside | {"run": "gone"}, method="post"),
    ]
