"""The audit log: who did what, kept as data and read as sentences."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from foundation.access import sentences
from foundation.access.models import AuditEntry, Organisation, User
from foundation.access.permissions import Role

SENTENCES: dict[str, StrOrPromise] = dict(sentences.SENTENCES)
_PERSON = User._meta.label_lower


def describe(sentences: Mapping[str, StrOrPromise]) -> None:
    """Give actions their sentences, as `{"vote.closed": gettext_lazy("Closed “%(subject)s”.")}`.

    The log shows who acted beside the sentence, so it starts with its verb. It can name
    `%(subject)s` and each of the entry's details.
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


def record_for_account(user: User, actor: User | None, action: str) -> None:
    """What happens to an account concerns every organisation that it belongs to."""
    for membership in user.memberships.select_related("organisation"):
        record(membership.organisation, actor, action, user)


def entries_about(subject: Model) -> QuerySet[AuditEntry]:
    """Newest first."""
    return AuditEntry.objects.filter(
        subject_type=subject._meta.label_lower, subject_id=str(subject.pk)
    )


def involving(user: User) -> Q:
    return Q(actor=user) | Q(subject_type=_PERSON, subject_id=str(user.pk))


@dataclass(frozen=True)
class Line:
    at: datetime
    who: str
    what: str
    entry: AuditEntry


def lines(organisation: Organisation, entries: Iterable[AuditEntry]) -> Iterator[Line]:
    """Entries as people read them, with one query for each person named."""
    name_of = cache(lambda user_id: str(User.objects.get(pk=user_id)))
    for entry in entries:
        subject = entry.subject_name
        if entry.subject_type == _PERSON:
            subject = name_of(int(entry.subject_id))
        who = name_of(entry.actor_id) if entry.actor_id else gettext("The site")
        values = _Values(entry.details | {"subject": subject, "actor": who})
        template = str(SENTENCES.get(entry.action, entry.action))
        if "%(subject)s" not in template and not entry.subject_type.startswith("access."):
            template += " (%(subject)s)"  # Say which vote it was, where the sentence does not.
        what = template % values
        yield Line(entry.at.astimezone(organisation.zone), who, what, entry)


class _Values(dict[str, object]):
    def __getitem__(self, name: str) -> object:
        if name == "changes" and name not in self:
            return "; ".join(
                gettext("%(setting)s from “%(from)s” to “%(to)s”") % (change | {"setting": label})
                for setting, label in sentences.SETTINGS.items()
                if isinstance(change := self.get(setting), dict)
            )
        value = self.get(name, "?")  # A gap in one entry must not make the whole log unreadable.
        if name.endswith("role") and value in Role.values:
            return Role(str(value)).label
        return value
