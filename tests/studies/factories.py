from django.test import Client
from django.urls import reverse
from django.utils import timezone

from foundation.access.permissions import Role
from studies.definition.design import Design
from studies.models import PageRecord, Participant, Study, Version
from tests.foundation.access.factories import make_member, make_organisation


class Trial:
    """An open study and its researcher. The design is given as in a study file."""

    def __init__(self, *steps, organisation=None, **design):
        self.organisation = organisation or make_organisation()
        self.researcher = make_member(self.organisation, Role.RESEARCHER)
        steps = steps or [{"kind": "instructions", "name": "welcome", "text": "Hello."}]
        self.design = Design.model_validate({"title": "A study", "steps": steps} | design)
        self.study = Study.objects.create(
            organisation=self.organisation,
            title=self.design.title,
            draft=self.design.model_dump(mode="json"),
            state="open",
            seed="seed",
        )
        self.study.team.add(self.researcher)
        self.version = Version.objects.create(
            study=self.study, number=1, definition=self.design.model_dump_json()
        )

    def answered(self, values, **fields):
        """A participant with these answers by column, who did not go through the pages."""
        usual = {"mode": "real", "status": "completed", "ended_at": timezone.now()}
        person = Participant.objects.create(
            **{"study": self.study, "version": self.version} | usual | fields
        )
        pages = {}
        for column, value in values.items():
            pages.setdefault(self.design.columns[column].page.key, {})[column] = value
        PageRecord.objects.bulk_create(
            PageRecord(participant=person, page=page, values=given, done_at=timezone.now())
            for page, given in pages.items()
        )
        return person

    def staff(self):
        client = Client()
        client.force_login(self.researcher)
        return client

    def url(self, name, *further):
        return reverse(f"studies:{name}", args=[self.study.key, *further])

    def manage(self, name, *further):
        return reverse(f"studies:{name}", args=[self.organisation.slug, self.study.key, *further])
