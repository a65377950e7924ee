"""A trial shown again from its stored track, whichever policies the site has now."""

from typing import Any

from django.http import HttpRequest

from driving import describing, slots
from driving.engine import records, street
from driving.engine.policies import FINGERPRINT
from driving.models import Trial
from driving.scene import scene


def context(request: HttpRequest, trial: Trial) -> dict[str, Any]:
    """For driving/replay.html. It gives the levels away, so it is not for a study's participant."""
    if not trial.track:
        return {"replay": None}
    track = records.poses(trial.track)
    can_ask = trial.fingerprint == FINGERPRINT
    replay = {
        "trial": trial,
        "levels": ",".join(map(str, trial.levels)),
        "scene": scene(track),
        "story": describing.story(track),
        "ending": describing.ending(trial),
        "last_tick": len(track) - 1,
        "film": {
            "track": trial.track,
            "captions": [describing.moment(track, tick) for tick in range(len(track))],
            "ticksPerSecond": street.TICKS_PER_SECOND,
        },
        "links": slots.moment_links.render(request, trial) if can_ask else "",
    }
    return {"replay": replay}
