"""Handing out an agenda's files, to participants and to staff."""

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

from deliberation.models import Attachment, Deliberation, Participant
from deliberation.views.guards import participant_view, staff_view
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.files import actions as files


@participant_view
def attachment(request: HttpRequest, participant: Participant, number: int) -> HttpResponseBase:
    return _send(request, participant.deliberation, number)


@staff_view(Permission.VIEW_VOTES)
def staff_attachment(
    request: StaffRequest, deliberation: Deliberation, number: int
) -> HttpResponseBase:
    return _send(request, deliberation, number)


def _send(request: HttpRequest, deliberation: Deliberation, number: int) -> HttpResponseBase:
    """Always as a download, typed by its checked ending, so that no file runs as this site."""
    listed = get_object_or_404(Attachment, pk=number, stage__deliberation=deliberation)
    file = files.find(deliberation.election.organisation, listed.file_label)
    if file is None:
        raise Http404
    if not (listed.is_video and "Range" in request.headers):
        return files.download(file)
    # A player asks for a video in pieces, which Django's own responses cannot give.
    headers = [("Content-Type", f"video/{listed.suffix}"), ("Content-Disposition", "attachment")]
    try:
        piece: HttpResponseBase = WhiteNoiseMiddleware.serve(
            StaticFile(str(file.path), headers), request
        )
    except MissingFileError as error:
        raise Http404 from error
    return piece
