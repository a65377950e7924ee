"""Uploading a study's pictures and videos, and showing them."""

import re
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest
from foundation.files.models import StoredFile
from foundation.messages import InputError
from studies import media
from studies.forms.media import MediumForm
from studies.models import Study
from studies.views.guards import team_view

_RANGE = re.compile(r"bytes=(\d{1,18})?-(\d{1,18})?", re.ASCII)
_MOST_BYTES_AT_ONCE = 2**21


@team_view
def library(request: StaffRequest, study: Study) -> HttpResponse:
    is_upload = request.method == "POST" and "remove" not in request.POST
    form = MediumForm(request.POST, request.FILES) if is_upload else MediumForm()
    try:
        if "remove" in request.POST:
            media.remove(study, request.user, request.POST["remove"])
            messages.success(request, gettext("The file has been removed."))
            return redirect(request.path)
        if form.is_valid():
            given = {name: value for name, value in form.cleaned_data.items() if name != "file"}
            file = media.add(study, request.user, **given)
            told = gettext("Uploaded. To show it, put ![](%(name)s) in any text.")
            messages.success(request, told % {"name": file.name})
            return redirect(request.path)
    except InputError as refusal:
        if not is_upload:
            messages.error(request, refusal.render(gettext))
            return redirect(request.path)
        form.add_error(None, refusal.render(gettext))
    context = {
        "organisation": study.organisation,
        "study": study,
        "form": form,
        "files": media.files_of(study),
        "launched": media.launched_names(study),
    }
    return render(request, "studies/media/library.html", context, status=422 if is_upload else 200)


@require_safe
def medium(request: HttpRequest, key: str, file_id: UUID) -> HttpResponseBase:
    """Open to whoever has the address, which only the study's pages give and nobody can guess."""
    file = get_object_or_404(media.files_of(get_object_or_404(Study, key=key)), pk=file_id)
    if "captions" in request.GET:
        return HttpResponse(file.details["captions"], content_type="text/vtt; charset=utf-8")
    response = _part(file, request.headers.get("Range", "")) or FileResponse(
        file.path.open("rb"), content_type=file.details["content_type"]
    )
    response["Accept-Ranges"] = "bytes"
    response["Cache-Control"] = "private, max-age=86400"
    return response


def _part(file: StoredFile, wanted: str) -> HttpResponse | None:
    """Safari plays no video without ranges. A player asks again for what it did not get."""
    match = _RANGE.fullmatch(wanted)
    if not match or not any(match.groups()):
        return None
    if match[1]:
        start, last = int(match[1]), int(match[2] or file.size)
    else:
        start, last = max(0, file.size - int(match[2])), file.size
    last = min(last, file.size - 1, start + _MOST_BYTES_AT_ONCE - 1)
    if start > last:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{file.size}"})
    with file.path.open("rb") as stored:
        stored.seek(start)
        return HttpResponse(
            stored.read(last - start + 1),
            content_type=file.details["content_type"],
            status=206,
            headers={"Content-Range": f"bytes {start}-{last}/{file.size}"},
        )
