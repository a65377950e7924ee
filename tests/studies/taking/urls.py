from tests.studies.factories import Trial
from tests.url_walk import ANYONE, Url


def declare(organisation):
    trial = Trial(organisation=organisation)
    study = {"key": trial.study.key}
    # Without the study's cookie everybody is a stranger, whatever their role.
    return [
        Url("studies:page", ANYONE, study, status=403),
        Url("studies:withdraw", ANYONE, study, status=403),
        Url("studies:back", ANYONE, study | {"signature": "abc"}, status=403),
        Url("studies:save_draft", ANYONE, study, method="post", status=403),
        Url("studies:step_out", ANYONE, study, method="post", status=403),
        Url("studies:leave", ANYONE, study, method="post", status=403),
        Url("studies:resume", ANYONE, study | {"secret": trial.answered({}).secret}),
    ]
