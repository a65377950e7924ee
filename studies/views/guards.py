"""Finding the study that a URL names, for its team."""

from django.shortcuts import get_object_or_404

from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.place_guards import organisers_of
from studies.models import Study


def _find(request: StaffRequest, key: str) -> Study:
    return get_object_or_404(request.membership.organisation.studies, key=key, team=request.user)


team_view = organisers_of(_find, Study.get_absolute_url, Permission.RUN_STUDIES)
