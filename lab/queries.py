from collections.abc import Collection

from django.db.models import Prefetch

from foundation.access.models import Organisation
from lab.models import Case, Run


def cases_of(run: Run) -> list[Case]:
    """Without their detail, which can be large."""
    return list(run.cases.defer("detail_text"))


def finished_runs(organisation: Organisation, keys: Collection[str], most: int) -> list[Run]:
    """Oldest first, with their cases."""
    runs = organisation.lab_runs.filter(key__in=keys).exclude(finished_at=None).order_by("pk")
    return list(runs.prefetch_related(Prefetch("cases", Case.objects.defer("detail_text")))[:most])
