from foundation.access.permissions import Permission
from lab.engine.catalogue import NAMES
from tests.lab.site.making import finished_run
from tests.url_walk import Url


def declare(organisation):
    run = finished_run(organisation, "schools", settings={"rounds": 4, "strategy": "closeness"})
    inside = {"org": organisation.slug}
    one = inside | {"key": run.key}
    case = one | {"number": 1}
    people = finished_run(organisation, "population", settings={"people": 50})
    sweep = finished_run(
        organisation, "delegation", settings={"jobs": 10}, sweeps={"discount": [0, 1]}, repeats=2
    )
    stopped = finished_run(organisation, "delegation", settings={"jobs": 10})
    stopped.cases.all().delete()
    organisation.lab_runs.filter(pk=stopped.pk).update(job=None, finished_at=None)
    chains = finished_run(organisation, "delegation", settings={"jobs": 10})
    return [
        Url("lab:home", Permission.SIMULATE, inside),
        Url("lab:compare", Permission.SIMULATE, inside),
        Url("lab:compare", Permission.SIMULATE, inside, data={"run": [sweep.key, chains.key]}),
        *(Url(f"lab:new_{name}", Permission.SIMULATE, inside) for name in NAMES),
        *(Url(f"lab:example_{name}", Permission.SIMULATE, inside) for name in NAMES),
        Url("lab:run", Permission.SIMULATE, one),
        *(Url("lab:run", Permission.SIMULATE, inside | {"key": r.key}) for r in (sweep, stopped)),
        Url("lab:case", Permission.SIMULATE, case | {"key": sweep.key}),
        Url("lab:case", Permission.SIMULATE, case),
        Url("lab:electorate", Permission.SIMULATE, case | {"key": people.key}),
        Url("lab:links_vote", Permission.MANAGE_VOTES, case),
        Url("lab:table", Permission.SIMULATE, one | {"name": "summary"}),
        Url("lab:report", Permission.SIMULATE, one),
        Url("lab:stop", Permission.SIMULATE, one, method="post"),
        Url("lab:delete", Permission.SIMULATE, one),
    ]
