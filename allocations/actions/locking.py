"""Changes to one allocation happen one after another."""

from django.utils import timezone

from allocations.models import Allocation


def lock(allocation: Allocation) -> Allocation:
    """Inside a transaction: bring `allocation` up to date, and hold it."""
    allocation.refresh_from_db(from_queryset=Allocation.objects.select_for_update())
    allocation.touched_at = timezone.now()
    allocation.save(update_fields=["touched_at"])
    return allocation


def facts_changed(allocation: Allocation) -> None:
    """Under the lock: save it, and mark every plan made so far as out of date."""
    allocation.revision += 1
    allocation.clash = None
    allocation.save()
