from deliberation.models import Deliberation
from foundation.messages import InputError, _


def lock(deliberation: Deliberation) -> Deliberation:
    """The deliberation as it is now. No stage starts or ends until the transaction does."""
    held = Deliberation.objects.select_for_update(no_key=True).filter(pk=deliberation.pk).first()
    if held is None:
        raise InputError(_("This discussion has been removed."))
    return held


def lock_unfinished(deliberation: Deliberation) -> Deliberation:
    held = lock(deliberation)
    if held.phase == Deliberation.Phase.FINISHED:
        raise InputError(_("This discussion has finished."))
    return held
