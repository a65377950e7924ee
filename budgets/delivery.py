"""Reading projects, and wiring their delivery into the site."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.template.loader import render_to_string

from budgets import outbox, slots
from budgets.actions import delivering, following
from budgets.models import Process, Progress, Project, Proposal
from elections import signals
from elections import slots as vote_slots
from elections.counted import official_results
from elections.models import PublicAct, Result
from foundation import personal_data
from foundation.jobs.schedule import every


@dataclass(frozen=True)
class Totals:
    projects: int
    built: int
    budget: Fraction
    spent: Fraction
    without_budget: int
    without_spending: int
    statuses: list[tuple[str, str, int]]


def totals_of(projects: QuerySet[Project]) -> Totals:
    """Added here, since the database holds money as text."""
    rows = list(projects.values_list("progress", "budget", "spent"))
    counts = Counter(progress for progress, _budget, _spent in rows)
    budgets = [budget for _progress, budget, _spent in rows if budget is not None]
    spending = [spent for _progress, _budget, spent in rows if spent is not None]
    return Totals(
        projects=len(rows),
        built=counts[Progress.BUILT],
        budget=sum(budgets, Fraction()),
        spent=sum(spending, Fraction()),
        without_budget=len(rows) - len(budgets),
        without_spending=len(rows) - len(spending),
        statuses=[(name, str(label), counts[name]) for name, label in Progress.choices],
    )


def on_a_proposal(request: HttpRequest, proposal: Proposal) -> str:
    """What the vote has made of it. Every email to its author leads here."""
    process, vote = proposal.process, proposal.process.election
    context: dict[str, object]
    if project := Project.objects.public().filter(proposal=proposal).first():
        context = {"project": project, "url": process.url("project", project.pk)}
    elif vote and not vote.is_editable and (option := proposal.option):
        context = {"vote": vote, "option": option}
        if option.withdrawn:
            named = {"details__contest": option.contest_id, "details__option": option.key}
            context["withdrawal"] = vote.public_acts.filter(
                kind="option_withdrawn", **named
            ).first()
        elif vote.has_public_totals:
            counted = official_results(vote).filter(count_json__isnull=False).defer("count_json")
            if result := counted.filter(contest=option.contest_id).first():
                context["why"] = vote_slots.option_links.render(request, result, option)
    else:
        return ""
    return render_to_string("budgets/delivery/on_proposal.html", context)


def on_a_result(request: HttpRequest, result: Result) -> str:
    if not result.contest.election.has_public_totals or result.contest.is_motion:
        return ""
    public = Process.objects.filter(election=result.contest.election_id, is_public=True)
    process = public.select_related("organisation").first()
    if process is None:
        return ""
    return render_to_string("budgets/delivery/on_result.html", {"url": process.url("projects")})


def register() -> None:
    signals.vote_opening.connect(delivering.announce_voting)
    signals.vote_publishing.connect(delivering.start_projects)
    signals.vote_annulling.connect(delivering.announce_annulment)
    post_save.connect(delivering.announce_withdrawal, PublicAct)
    slots.proposal_news.register(on_a_proposal)
    vote_slots.result_sections.register(on_a_result)
    personal_data.register("followers", following.HOLDING)
    every(60, outbox.send_overdue)
    every(3600, following.forget_unconfirmed)
