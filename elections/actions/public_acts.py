"""The public log of a vote."""

from collections.abc import Mapping

from elections.models import Election, PublicAct
from foundation.access.audit import record
from foundation.access.models import User
from foundation.messages import InputError, _

MAX_REASON = 1000

HEADLINES: dict[str, str] = {}


def headlines(by_kind: Mapping[str, str]) -> None:
    """Say how the log words each kind of act: a translatable template over its details."""
    HEADLINES.update(by_kind)


def announce(
    election: Election,
    actor: User | None,
    kind: str,
    reason: str,
    *,
    form_key: str = "",
    **details: object,
) -> PublicAct:
    """Call inside the act's own transaction. The audit entry is `vote.<kind>`."""
    reason = reason.strip()
    if not reason:
        raise InputError(_("Give a reason. Everyone will be able to read it."))
    if len(reason) > MAX_REASON:
        raise InputError(_("Keep the reason to %(most)s characters."), most=MAX_REASON)
    record(election.organisation, actor, f"vote.{kind}", election, reason=reason, **details)
    return PublicAct.objects.create(
        election=election, kind=kind, reason=reason, details=details, form_key=form_key
    )
