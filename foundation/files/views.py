from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import FileResponse
from django.shortcuts import get_object_or_404

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.files import actions


@requires(Permission.VIEW_JOBS)
def download(request: StaffRequest, organisation: Organisation, file_id: UUID) -> FileResponse:
    file = get_object_or_404(actions.offered(organisation).exclude(permission=""), pk=file_id)
    if Permission(file.permission) not in request.membership.permissions:
        raise PermissionDenied
    return actions.download(file)
