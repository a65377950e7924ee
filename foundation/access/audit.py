"""The audit log: who did what, kept as data and read as sentences."""

from collections.abc import Mapping

from django.db.models import Model, QuerySet
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from foundation.access.models import AuditEntry, Organisation, User
from foundation.access.permissions import Role

SENTENCES: dict[str, StrOrPromise] = {}


def describe(sentences: Mapping[str, StrOrPromise]) -> None:
    """Give actions their sentences, as `{"vote.closed": gettext_lazy("Closed “%(subject)s”.")}`.

    The log shows who acted beside the sentence, so it starts with its verb. It can name
    `%(subject)s`, `%(actor)s` and each of the entry's details.
    """
    SENTENCES.update(sentences)


def record(
    organisation: Organisation, actor: User | None, action: str, subject: Model, **details: object
) -> AuditEntry:
    """Log an act, inside its own transaction. The actor is None for the clock or a job."""
    return AuditEntry.objects.create(
        organisation=organisation,
        actor=actor,
        action=action,
        subject_type=subject._meta.label_lower,
        subject_id=str(subject.pk),
        # A person's name is looked up on reading, so that erasing it changes no entry.
        subject_name="" if isinstance(subject, User) else str(subject),
        details=details,
    )


def entries_about(subject: Model) -> QuerySet[AuditEntry]:
    """Newest first."""
    return AuditEntry.objects.filter(
        subject_type=subject._meta.label_lower, subject_id=str(subject.pk)
    ).select_related("actor")


def who(entry: AuditEntry) -> str:
    return str(entry.actor) if entry.actor else gettext("The site")


def sentence(entry: AuditEntry, people: Mapping[str, User] | None = None) -> str:
    """What happened. `people`, by id, saves a query for each entry that is about a person."""
    subject = entry.subject_name
    if entry.subject_type == User._meta.label_lower:
        person = (people or {}).get(entry.subject_id) or User.objects.get(pk=entry.subject_id)
        subject = str(person)
    if entry.action not in SENTENCES:
        return f"{entry.action}: {subject}"
    values = _Values(entry.details | {"subject": subject, "actor": who(entry)})
    return str(SENTENCES[entry.action]) % values


class _Values(dict[str, object]):
    def __getitem__(self, name: str) -> object:
        value = self.get(name, "?")  # A gap in one entry must not make the whole log unreadable.
        if name.endswith("role") and value in Role.values:
            return Role(str(value)).label
        return value
