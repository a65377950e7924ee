from driving import crossings
from driving.actions import trials
from tests.url_walk import ANYONE, Url


def declare(organisation):
    drive = trials.begin_try("watch")
    trials.finish_trial(crossings.current(drive), {})
    mine = {"key": drive.key}
    return [
        Url("driving:start", ANYONE),
        Url("driving:cross", ANYONE, mine),
        Url("driving:summary", ANYONE, mine),
        Url("driving:replay", ANYONE, mine | {"number": 1}),
    ]
