from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import ANYONE, Url


def declare(organisation):
    trial = Trial({"kind": "consent", "name": "consent", "text": "?"}, organisation=organisation)
    trial.study.board_secret = "secret"
    trial.study.save()
    org = {"org": organisation.slug}
    study = org | {"key": trial.study.key}
    step = study | {"section": "steps", "handle": "consent"}
    run = Permission.RUN_STUDIES
    pages = ("overview", "launch", "delete", "file", "replace", "design", "protocol", "languages")
    return [
        *(Url(f"studies:{name}", run, org) for name in ("list", "new", "load")),
        *(Url(f"studies:{name}", run, study) for name in pages),
        *(Url(f"studies:{n}", run, study, "post") for n in ("state", "preview", "board_link")),
        *(Url(f"studies:{n}", run, study | {"number": 1}) for n in ("version", "version_file")),
        Url("studies:team", run, study, "post", {"add": trial.researcher.pk}),
        Url("studies:rescue", Permission.MANAGE_ORGANISATION, study, "post"),
        Url("studies:edit", run, study | {"section": "about"}),
        Url("studies:edit_part", run, step),
        Url("studies:arrange", run, step, "post"),
        Url("studies:board", ANYONE, {"key": trial.study.key, "secret": "secret"}),
    ]
