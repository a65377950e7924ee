"""What the crowd takes part in: a vote, a discussion and a study. All of it is made up."""

from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from benchmarks.load.city import open_vote
from benchmarks.rooms import Person, fill_rooms
from elections.models import Election
from foundation.access.models import Organisation, User
from studies.actions.designing import create_study, launch
from studies.definition.design import Design
from studies.models import Study

ROOMS, ROOM_SIZE, PAGES, OPTIONS = 3, 6, 20, 30


@dataclass(frozen=True)
class Town:
    owner: User
    vote: Election
    study: Study
    seats: list[Person]

    @property
    def study_door(self) -> str:
        return reverse("studies:start", args=[self.study.key])


@transaction.atomic
def found_town(voters: int) -> Town:
    organisation, owner = Organisation.objects.get(), User.objects.get()
    steps = [
        {
            "kind": "questionnaire",
            "name": f"page{number}",
            "questions": [{"kind": "text", "name": f"said{number}", "text": "What do you think?"}],
        }
        for number in range(PAGES)
    ]
    consent = {"kind": "consent", "name": "consent", "text": "This study is made up."}
    design = {"title": "Opinions", "contact": owner.email, "steps": [consent, *steps]}
    study = create_study(organisation, owner, Design.model_validate(design))
    launch(study, owner)
    return Town(owner, open_vote(voters, OPTIONS), study, fill_rooms(ROOMS, ROOM_SIZE))
