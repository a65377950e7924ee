"""The ready-made studies, open in the demo's town. Their only data comes from bots."""

from django.db import transaction
from django.urls import reverse

from foundation import links
from foundation.access.models import Organisation, User
from studies import ready_made
from studies.actions.designing import create_study, launch
from studies.models import Study

FIRST_KEY = "de0000000009"
KEYS = {
    "vote-explanations": FIRST_KEY,
    "deliberation": "de000000000a",
    "salary": "de000000000b",
    "mediator-explanations": "de000000000c",
    "comfort": "de0000000880",
    "policy-explanations": "de00000009e1",
    "driving": "de0000000990",
    "allocation-explanations": "de00000011a1",
}


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add whichever examples are missing."""
    for name, key in KEYS.items():
        if not Study.objects.filter(key=key).exists():
            study = create_study(organisation, user, ready_made.load(name))
            study.key = study.seed = key  # Every demo then gives the same pilots.
            study.save(update_fields=["key", "seed"])
            launch(study, user)


def examples(organisation: Organisation) -> dict[str, str]:
    if not organisation.studies.filter(key=FIRST_KEY, state=Study.State.OPEN).exists():
        return {}
    return {"Take part in a study": links.absolute(reverse("studies:start", args=[FIRST_KEY]))}
