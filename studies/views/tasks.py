"""The team’s view of its tasks: what was said in discussions, and copying a real vote."""

import tempfile
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from deliberation import moderation
from deliberation.actions import moderating
from deliberation.forms.positions import number_in
from deliberation.models import Deliberation, Room
from foundation.access import audit
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.downloads import written_file
from foundation.tables.writing import write_csv
from studies.actions.designing import draft_of
from studies.models import Mode, Study
from studies.steps.ballot import Ballot
from studies.tasks import copying, transcripts
from studies.views.data import mode_of
from studies.views.guards import team_view

audit.describe(
    {"study.chat_downloaded": gettext_lazy("Downloaded the chat of the study “%(subject)s”.")}
)


class CopyForm(forms.Form):
    step = forms.ChoiceField(label=gettext_lazy("Ballot step"))
    contest = forms.TypedChoiceField(label=gettext_lazy("Published vote"), coerce=int)

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data)
        self.steps = [step for step in draft_of(study).steps if isinstance(step, Ballot)]
        self.contests = {one.pk: one for one in copying.published_contests(study.organisation)}
        self.fields["step"].choices = [  # type: ignore[attr-defined]
            (step.name, step.title or step.name) for step in self.steps
        ]
        self.fields["contest"].choices = [  # type: ignore[attr-defined]
            (pk, ": ".join(dict.fromkeys([one.election.title, str(one)])))
            for pk, one in self.contests.items()
        ]


@team_view
def tasks(request: StaffRequest, study: Study) -> HttpResponse:
    form = CopyForm(study, posted(request))
    if form.is_valid():
        with refusal_in(form):
            contest = form.contests[form.cleaned_data["contest"]]
            voters = copying.copy_vote(study, form.cleaned_data["step"], contest)
            done = gettext("The vote is copied into the design. Other voters: %(number)s.")
            messages.success(request, done % {"number": voters})
            return redirect(request.path)
    mode = mode_of(request)
    context = {
        "study": study,
        "form": form,
        "mode": mode,
        "page": Paginator(transcripts.listed(study, mode), 50).get_page(request.GET.get("page")),
    }
    return render(request, "studies/tasks/tasks.html", context, status=status_of(form))


@team_view
def transcript(request: StaffRequest, study: Study, discussion: str) -> HttpResponse:
    speakers = transcripts.speakers_of(study, discussion)
    if not speakers:
        raise Http404
    talk = speakers[0].person.deliberation
    if request.method == "POST":
        _moderate(request, talk)
        return redirect(request.path)
    context = {
        "study": study,
        "talk": talk,
        "speakers": speakers,
        "is_simulated": speakers[0].participant.mode != Mode.REAL,
        "rooms": transcripts.rooms_of(talk),
        "reported": moderation.reported(talk),
        "topics": moderation.topics(talk, list(Room.objects.filter(stage=talk.current_stage()))),
    }
    return render(request, "studies/tasks/transcript.html", context)


@team_view
def chat_file(request: StaffRequest, study: Study) -> FileResponse:
    """Written whole before any is sent, and never stored, so it has nobody who has withdrawn."""
    mode = mode_of(request)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    rows = write_csv(file, transcripts.CHAT_COLUMNS, transcripts.chat_rows(study, mode))
    audit.record(study.organisation, request.user, "study.chat_downloaded", study, rows=rows)
    name = "chat.csv" if mode == Mode.REAL else "chat-simulated.csv"
    return written_file(name, file)


def _moderate(request: StaffRequest, talk: Deliberation) -> None:
    action, pk = request.POST.get("do"), number_in(request.POST, "pk")
    if action in ("mute", "unmute") and (person := talk.participants.filter(pk=pk).first()):
        moderating.set_muted(person, request.user, action == "mute")
    elif action in ("hide", "show") and (
        said := moderation.hideable(talk, request.POST.get("kind", ""), pk)
    ):
        moderating.set_hidden(talk, request.user, said, action == "hide")
