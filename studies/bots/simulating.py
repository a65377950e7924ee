"""A whole simulated study, from its design to its export, in an empty database."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from foundation.access.models import Organisation
from foundation.jobs.running import Progress
from studies import exporting
from studies.actions import designing
from studies.bots.running import send_bots
from studies.files import StudyFile
from studies.models import Mode, Participant

MADE_UP_START = datetime(2000, 1, 1, 9, tzinfo=UTC)


def simulate(
    file: StudyFile, number: int, seed: int, folder: Path, progress: Progress
) -> dict[str, Any]:
    """Nothing in the export depends on the clock or on chance outside the seed."""
    organisation = Organisation.objects.create(name="Simulation", slug="simulation")
    study = designing.create_study(organisation, None, file.design, file.media)
    study.key, study.seed = "simulation", str(seed)
    study.save(update_fields=["key", "seed"])
    version = designing.launch(study, None)
    version.made_at = MADE_UP_START
    version.save(update_fields=["made_at"])
    send_bots(version, number, seed, progress)
    statuses = Counter(study.participants.values_list("status", flat=True))
    arms = Counter(study.participants.values_list("arm", flat=True))
    return {
        "participants": number,
        "completed": statuses[Participant.Status.COMPLETED],
        "dropped": number - statuses[Participant.Status.COMPLETED],
        "statuses": dict(sorted(statuses.items())),
        "arms": {arm.name: arms[arm.name] for arm in file.design.arms},
        "files": [str(path) for path in exporting.write_all(study, Mode.SIMULATED, folder)],
    }
