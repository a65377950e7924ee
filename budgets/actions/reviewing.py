"""Staff's decisions. Each takes many proposals, changes all or none, and is harmless twice.

The audit log names proposals by number, so that hidden or erased text does not live on in it.
"""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from django.db import transaction
from django.utils import timezone

from budgets.actions.balloting import keep_in_step, lock_process
from budgets.models import Act, Appeal, Assessment, Process, Proposal, Standing, Support
from budgets.notices import tell_author, tell_authors
from budgets.review.appeals import appeal_deadline
from budgets.review.ballot import numbers_of
from elections.formatting import money
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

UNDER_REVIEW = (Standing.SENT, Standing.ADMITTED, Standing.REJECTED, Standing.APPEALED)

describe(
    {
        "proposals.assigned": _("Changed who reviews no. %(numbers)s."),
        "proposals.costed": _("Set the cost of no. %(numbers)s to %(costs)s."),
        "proposals.assessed": _("Changed the staff’s notes on no. %(numbers)s."),
        "proposals.admitted": _("Admitted no. %(numbers)s to the vote."),
        "proposals.rejected": _("Rejected no. %(numbers)s. Reason: %(reason)s"),
        "proposals.reopened": _("Took back the decision on no. %(numbers)s. Reason: %(reason)s"),
        "proposals.appeal_upheld": _("Admitted no. %(numbers)s on appeal. Reason: %(reason)s"),
        "proposals.appeal_refused": _("Refused the appeal of no. %(numbers)s. Reason: %(reason)s"),
        "proposals.exported": _("Downloaded the proposals of “%(subject)s”."),
        "proposals.merged": _("Joined no. %(numbers)s with no. %(target)s."),
    }
)


def audit(
    process: Process, actor: User | None, step: str, proposals: list[Proposal], **details: object
) -> None:
    if proposals:
        numbers = numbers_of(proposals, most=len(proposals))
        action = f"proposals.{step}"
        record(process.organisation, actor, action, process, numbers=numbers, **details)


@transaction.atomic
def assign(process: Process, actor: User, numbers: Collection[int], reviewer: User | None) -> None:
    process, proposals = _lock(process, numbers)
    key = reviewer.pk if reviewer else None
    changed = [proposal for proposal in proposals if proposal.reviewer_id != key]
    _update(changed, reviewer=reviewer)
    audit(process, actor, "assigned", changed, reviewer=key)
    first = [p for p in changed if p.reviewer_id is None and p.standing == Standing.SENT]
    tell_authors(first, "assigned")


@transaction.atomic
def set_costs(process: Process, actor: User, costs: Mapping[int, Fraction]) -> None:
    process, proposals = _lock(process, costs)
    _require_under_review(proposals)
    changed = [proposal for proposal in proposals if proposal.cost != costs[proposal.number or 0]]
    for proposal in changed:
        proposal.cost = costs[proposal.number or 0]
    _require_affordable(process, [p for p in changed if p.standing == Standing.ADMITTED])
    Proposal.objects.bulk_update(changed, ["cost"], batch_size=200)
    shown = "; ".join(money(proposal.cost, process.currency) for proposal in changed)
    audit(process, actor, "costed", changed, costs=shown)
    for proposal in changed:
        tell_author(proposal, "costed", cost=proposal.cost)
    keep_in_step(process, actor)


@transaction.atomic
def assess(process: Process, actor: User, number: int, *, note: str, is_citywide: bool) -> None:
    process, proposals = _lock(process, [number])
    values = {"note": note, "is_citywide": is_citywide}
    Assessment.objects.update_or_create(proposal=proposals[0], defaults=values)
    audit(process, actor, "assessed", proposals, is_citywide=is_citywide)
    keep_in_step(process, actor)


@transaction.atomic
def admit(
    process: Process,
    actor: User,
    numbers: Collection[int],
    reason: str = "",
    *,
    at_rough_cost: bool = False,
) -> None:
    """`at_rough_cost` takes the author's estimate wherever staff have set no cost."""
    process, proposals = _lock(process, numbers)
    changed = _to_decide(proposals, Standing.ADMITTED, reason)
    estimated = [p for p in changed if at_rough_cost and not p.cost and p.rough_cost]
    for proposal in estimated:
        proposal.cost = proposal.rough_cost
    _require_admissible(process, changed)
    Proposal.objects.bulk_update(estimated, ["cost"], batch_size=200)
    _decide(process, actor, changed, Standing.ADMITTED, "admitted", reason)


@transaction.atomic
def reject(process: Process, actor: User, numbers: Collection[int], reason: str) -> None:
    process, proposals = _lock(process, numbers)
    _require_reason(reason)
    changed = _to_decide(proposals, Standing.REJECTED, reason)
    _decide(process, actor, changed, Standing.REJECTED, "rejected", reason)


@transaction.atomic
def reopen(process: Process, actor: User, numbers: Collection[int], reason: str) -> None:
    process, proposals = _lock(process, numbers)
    _require_reason(reason)
    decided = [proposal for proposal in proposals if proposal.standing != Standing.SENT]
    changed = _to_decide(decided, Standing.SENT, reason)
    _decide(process, actor, changed, Standing.SENT, "reopened", reason)


@transaction.atomic
def answer_appeal(process: Process, actor: User, number: int, reason: str, *, upheld: bool) -> None:
    process, proposals = _lock(process, [number])
    _require_reason(reason)
    standing = Standing.ADMITTED if upheld else Standing.REJECTED
    if (proposals[0].standing, proposals[0].reason) == (standing, reason):
        return
    if proposals[0].standing != Standing.APPEALED:
        raise InputError(_("This proposal has no appeal that waits for an answer."))
    if upheld:
        _require_admissible(process, proposals)
    step = "appeal_upheld" if upheld else "appeal_refused"
    _decide(process, actor, proposals, standing, step, reason)


@transaction.atomic
def merge(
    process: Process, actor: User, numbers: Collection[int], into: int, reason: str = ""
) -> None:
    """Supports move to the proposal that stays, where each person counts once."""
    process, proposals = _lock(process, {*numbers, into})
    target = next(proposal for proposal in proposals if proposal.number == into)
    sources = [p for p in proposals if p != target and p.merged_into_id != target.pk]
    if not sources:
        return
    _require_under_review([target, *sources])
    _require_shown([target])
    if target.standing == Standing.REJECTED:
        raise InputError(_("No. %(number)s was rejected. Choose another to keep."), number=into)
    _gather_supports(target, sources)
    process.proposals.filter(merged_into__in=sources).update(merged_into=target)
    emptied = {"support_count": 0, "imported_supports": 0, "decided_at": timezone.now()}
    _update(sources, standing=Standing.MERGED, merged_into=target, reason=reason, **emptied)
    audit(process, actor, "merged", sources, target=into, reason=reason)
    tell_authors(sources, "merged", reason=reason)
    tell_author(target, "absorbed", reason=reason)
    keep_in_step(process, actor)


def note_export(process: Process, actor: User) -> None:
    record(process.organisation, actor, "proposals.exported", process)


def _gather_supports(target: Proposal, sources: list[Proposal]) -> None:
    for source in sources:
        already = target.supports.exclude(citizen=None).values("citizen")
        source.supports.filter(citizen__in=already).delete()
        Support.objects.filter(proposal=source).update(proposal=target)
    # Imported supports name nobody, so a sum might count the same people twice.
    imported = max(proposal.imported_supports for proposal in (target, *sources))
    _update([target], imported_supports=imported, support_count=imported + target.supports.count())


def _lock(process: Process, numbers: Collection[int]) -> tuple[Process, list[Proposal]]:
    process = lock_process(process)
    process.require(Act.REVIEW)
    chosen = (
        process.proposals.filter(number__in=list(numbers)).defer("text", "words").order_by("number")
    )
    proposals = list(chosen.select_for_update(no_key=True))
    if len(proposals) != len(set(numbers)):
        raise InputError(_("One of these proposals does not exist. Choose them again."))
    return process, proposals


def _update(proposals: list[Proposal], **values: object) -> None:
    Proposal.objects.filter(pk__in=[proposal.pk for proposal in proposals]).update(**values)


def _to_decide(proposals: list[Proposal], standing: Standing, reason: str) -> list[Proposal]:
    _require_under_review(proposals)
    # Otherwise a sweep of the list, or a form sent again, would dismiss an appeal unread.
    _refuse(
        proposals,
        lambda proposal: proposal.standing == Standing.APPEALED,
        _("Under appeal: no. %(numbers)s. Answer each appeal on the proposal’s own page."),
    )
    return [p for p in proposals if p.standing != standing or reason not in ("", p.reason)]


def _decide(
    process: Process,
    actor: User,
    proposals: list[Proposal],
    standing: Standing,
    step: str,
    reason: str,
) -> None:
    now = timezone.now()
    _update(proposals, standing=standing, reason=reason, decided_at=now)
    audit(process, actor, step, proposals, reason=reason)
    spent = set(Appeal.objects.filter(proposal__process=process).values_list("proposal", flat=True))
    deadline = appeal_deadline(process, now)
    until = deadline if standing == Standing.REJECTED and deadline > now else None
    tell_authors([p for p in proposals if p.pk in spent], step, reason=reason)
    tell_authors(
        [p for p in proposals if p.pk not in spent], step, reason=reason, appeal_until=until
    )
    keep_in_step(process, actor)


def _refuse(
    proposals: list[Proposal], is_wrong: Callable[[Proposal], bool], why: str, **values: object
) -> None:
    if wrong := [proposal for proposal in proposals if is_wrong(proposal)]:
        raise InputError(why, line=None, numbers=numbers_of(wrong), **values)


def _require_reason(reason: str) -> None:
    if not reason.strip():
        raise InputError(_("Give a reason."))


def _require_under_review(proposals: list[Proposal]) -> None:
    _refuse(
        proposals,
        lambda proposal: proposal.standing not in UNDER_REVIEW,
        _("Withdrawn or already joined with another: no. %(numbers)s. Leave these out."),
    )


def _require_shown(proposals: list[Proposal]) -> None:
    _refuse(
        proposals,
        lambda proposal: proposal.is_hidden,
        _("Hidden by a moderator: no. %(numbers)s. Restore these first, or leave them out."),
    )


def _require_affordable(process: Process, proposals: list[Proposal]) -> None:
    if process.highest_cost is not None:
        _refuse(
            proposals,
            lambda proposal: proposal.cost > process.highest_cost,
            _("The rules admit nothing dearer than %(most)s. Over that: no. %(numbers)s."),
            most=money(process.highest_cost, process.currency),
        )


def _require_admissible(process: Process, proposals: list[Proposal]) -> None:
    _require_shown(proposals)
    _refuse(
        proposals,
        lambda proposal: not proposal.cost,
        _("A proposal needs a cost before it is admitted. Without one: no. %(numbers)s."),
    )
    _require_affordable(process, proposals)
    _refuse(
        proposals,
        lambda proposal: proposal.support_count < process.supports_needed,
        _("The rules ask for support from %(needed)s or more. Short of that: no. %(numbers)s."),
        needed=process.supports_needed,
    )
