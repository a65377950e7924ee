"""The ready-made studies, open in the demo's town. Their only data comes from bots."""

from django.db import transaction
from django.urls import reverse

from foundation import links
from foundation.access.models import Organisation, User
from studies import ready_made
from studies.actions.designing import create_study, launch
from studies.models import Study

KEYS = {
    "vote-explanations": "de0000000009",
    "deliberation": "de000000000a",
    "salary": "de000000000b",
    "mediator-explanations": "de000000000c",
    "comfort": "de0000000880",
    "policy-explanations": "de00000009e1",
    "driving": "de0000000990",
    "allocation-explanations": "de00000011a1",
}


@transaction.atomic
def fill(organisation: Organisation, user: User) -> list[str]:
    """Add whichever examples are missing, and return lines to print."""
    for name, key in KEYS.items():
        if not Study.objects.filter(key=key).exists():
            study = create_study(organisation, user, ready_made.load(name))
            study.key = key
            study.save(update_fields=["key"])
            launch(study, user)
    key = KEYS["vote-explanations"]
    if not Study.objects.filter(key=key, state=Study.State.OPEN).exists():
        return []
    address = links.absolute(reverse("studies:start", args=[key]))
    return ["To take part in a study, open this link:", f"  {address}"]
