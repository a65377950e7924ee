"""Finding the study that a URL names, for its team."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.messages import InputError


def team_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, study)`. If an action refuses, the overview says why."""

    @requires(Permission.RUN_STUDIES)
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
    ) -> HttpResponseBase:
        study = get_object_or_404(organisation.studies, key=key, team=request.user)
        try:
            return view(request, study, **kwargs)
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
            return redirect(study)

    return guarded
