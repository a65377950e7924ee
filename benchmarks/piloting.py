"""Bots through the real pages: their speed, and how often the analysis finds an effect.

`python -m benchmarks.piloting [STUDIES]` runs that many small studies with no effect planted and
as many with one, and fails if either is found more or less often than theory allows.
"""

import sys
import tempfile
from collections.abc import Iterator

from benchmarks.measuring import Inputs, Row, run_python

BOTS = 40
SHIFT = 1.0
RATING = {"kind": "likert", "name": "joy", "text": "Are you happy?", "points": 7}
DESIGN = {
    "title": "Calibration",
    "arms": [{"name": "control"}, {"name": "treated"}],
    "steps": [{"kind": "questionnaire", "name": "rate", "questions": [RATING]}],
    "comparisons": [{"outcome": "joy"}],
}


def run(_inputs: Inputs) -> Iterator[Row]:
    for name in ("vote-explanations", "deliberation"):
        with tempfile.TemporaryDirectory() as out:
            command = ["study", "simulate", name, "--participants", "200", "--out", out]
            seconds, _memory = run_python("-m", "cmas_site", *command, repeats=1)
        yield Row(f"200 bots through `{name}`, whole command", seconds, "target", 60)


def is_found(seed: int, shift: float) -> bool:
    from foundation.access.models import Organisation
    from studies import analysing, datasets
    from studies.actions.designing import create_study
    from studies.bots.running import send_bots
    from studies.definition.design import Design

    effect = {"variable": "joy", "shift": shift, "when": [{"variable": "arm", "value": "treated"}]}
    behaviour = {"dropout": 0, "careless": 0, "effects": [effect]}
    design = Design.model_validate(DESIGN | {"bots": behaviour})
    organisation = Organisation.objects.get_or_create(slug="bots", name="Bots")[0]
    study = create_study(organisation, None, design)
    study.seed = f"{seed}/{shift}"
    study.save()
    send_bots(study.versions.create(number=1, definition=design.model_dump_json()), BOTS, seed)
    return analysing.analyse(datasets.load(study, "simulated")).planned[0].contrasts[0].is_clear


def calibrate(studies: int) -> list[str]:
    """Prints the table, and returns the rates outside theory's 99% range."""
    from django.core.management import call_command
    from scipy.stats import binom
    from statsmodels.stats.power import TTestIndPower

    from cmas_site.throwaway import throwaway_site

    missed = []
    print("| Planted effect | Found | Theory | 99% range |\n|---|---|---|---|")
    with throwaway_site():
        call_command("migrate", verbosity=0)
        for shift in (0.0, SHIFT):
            rate = TTestIndPower().power(shift, BOTS / 2, 0.05)
            least, most = binom.interval(0.99, studies, rate)
            found = sum(is_found(seed, shift) for seed in range(studies))
            print(f"| {shift} | {found} of {studies} | {rate:.0%} | {least:.0f} to {most:.0f} |")
            if not least <= found <= most:
                missed.append(f"An effect of {shift} was found {found} times in {studies}.")
    return missed


if __name__ == "__main__":
    sys.exit("\n".join(calibrate(int(sys.argv[1]) if sys.argv[1:] else 200)) or None)
