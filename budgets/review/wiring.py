"""Where review shows on a proposal's page, and on its vote's."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from budgets import on_the_ballot, slots
from budgets.models import Appeal, Process, Proposal, Standing
from budgets.review.appeals import appeal_deadline, appealable
from budgets.review.ballot import unfinished_review
from budgets.views.guards import is_staff
from elections import readiness
from elections import slots as vote_slots
from elections.models import Election
from foundation.access.permissions import Permission


def register() -> None:
    slots.proposal_news.register(_decision)
    slots.proposal_foot.register(_reporting)
    vote_slots.draft_steps.register(_on_checklist)
    vote_slots.ballot_notes.append(on_the_ballot.notes)
    readiness.CHECKS.append(unfinished_review)


def _decision(request: HttpRequest, proposal: Proposal) -> str:
    process, until = proposal.process, None
    decided_at = proposal.decided_at if proposal.standing == Standing.REJECTED else None
    if decided_at and appealable(process).filter(pk=proposal.pk).exists():
        until = appeal_deadline(process, decided_at)
    context = {
        "process": process,
        "proposal": proposal,
        "appeal": Appeal.objects.filter(proposal=proposal).first(),
        "appeal_until": until,
    }
    return render_to_string("budgets/review/decision.html", context)


def _reporting(request: HttpRequest, proposal: Proposal) -> str:
    process = proposal.process
    context = {
        "process": process,
        "proposal": proposal,
        "joined": process.proposals.public().filter(merged_into=proposal).order_by("number"),
        "may_moderate": is_staff(request, process, Permission.MODERATE),
    }
    return render_to_string("budgets/review/foot.html", context)


def _on_checklist(request: HttpRequest, election: Election) -> str:
    process = Process.objects.filter(election=election).first()
    if process is None:
        return ""
    context = {
        "process": process,
        "is_done": not any(unfinished_review(election)),
        "appealable": appealable(process).count(),
    }
    return render_to_string("budgets/review/checklist_step.html", context, request)
