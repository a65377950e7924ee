from django.db.models import Model

from foundation.access.models import AuditEntry, Organisation, User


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
        subject_name=str(subject),
        details=details,
    )
