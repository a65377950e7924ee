from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from foundation.access import audit
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.people_forms import AuditFilterForm
from foundation.access.permissions import Permission
from foundation.downloads import table_file

PAGE_SIZE = 50


@requires(Permission.VIEW_AUDIT_LOG)
@require_safe
def read(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = AuditFilterForm(organisation, request.GET)
    page = Paginator(form.entries(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "lines": list(audit.lines(organisation, page))}
    return render(request, "access/audit_log.html", context)


@requires(Permission.VIEW_AUDIT_LOG)
@require_safe
def download(request: StaffRequest, organisation: Organisation) -> FileResponse:
    entries = AuditFilterForm(organisation, request.GET).entries()
    rows = (
        (line.at.isoformat(timespec="seconds"), line.who, line.what, line.entry.action)
        for line in audit.lines(organisation, entries.iterator())
    )
    header = [_("When"), _("Who"), _("What happened"), _("Action")]
    return table_file(f"{organisation.slug}-audit-log.csv", header, rows)
