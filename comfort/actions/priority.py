"""Priority for health, disability or age.

No reason is stored, and no audit entry: its time alone, beside who was seen at the adviser's door
or a change in the plan, would tell a manager whom it was for.
"""

from datetime import timedelta

from django.utils import timezone

from comfort.models import Occupant
from foundation.access import codes
from foundation.access.models import Organisation
from foundation.messages import InputError, _

CODE_LIFE = timedelta(days=14)
_NO_CODE = {"code_hash": "", "code_expires_at": None}


def code_of(occupant: Occupant) -> str | None:
    """Worked out from their secret, so that it can be shown again without being stored."""
    expiry = occupant.code_expires_at
    if expiry is None or expiry <= timezone.now():
        return None
    return codes.code_from(
        codes.keyed_hash("comfort-priority", f"{occupant.secret} {expiry.timestamp()}")
    )


def make_code(occupant: Occupant) -> None:
    if code_of(occupant) is None:
        occupant.code_expires_at = timezone.now() + CODE_LIFE
        occupant.code_hash = codes.hash_code(code_of(occupant) or "")
        occupant.save(update_fields=list(_NO_CODE))


def decide(organisation: Organisation, code: str, *, has_priority: bool) -> None:
    """Uses the code up. The adviser learns nothing of its holder, not even what they had before."""
    holder = Occupant.objects.filter(
        building__organisation=organisation,
        code_hash=codes.hash_code(code),
        code_expires_at__gt=timezone.now(),
    )
    if not holder.update(has_priority=has_priority, **_NO_CODE):
        raise InputError(
            _("This code is mistyped, too old or used already. Their page shows whether it worked.")
        )


def give_up(occupant: Occupant) -> None:
    Occupant.objects.filter(pk=occupant.pk).update(has_priority=False, **_NO_CODE)
