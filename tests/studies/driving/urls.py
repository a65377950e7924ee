from driving import crossings
from driving.actions.trials import finish_trial
from driving.engine.episodes import simulate
from driving.models import Drive
from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import Url


def declare(organisation):
    study = Trial(organisation=organisation)
    drive = Drive.objects.create(organisation=organisation, scale="just_right", length=1, seed=1)
    rater = study.answered({}).raters.create(page="car", drive=drive)
    trial = crossings.current(drive)
    finish_trial(trial, crossings.as_posted(trial, simulate(trial.levels, trial.seed)))
    inside = {"org": organisation.slug, "key": study.study.key}
    person = inside | {"rater": rater.pk}
    return [
        Url("studies:driving_paths", Permission.RUN_STUDIES, inside),
        Url("studies:driving_people", Permission.RUN_STUDIES, inside),
        Url("studies:driving_person", Permission.RUN_STUDIES, person),
        Url("studies:driving_replay", Permission.RUN_STUDIES, person | {"trial": trial.pk}),
    ]
