"""Settling a choice for many or a division: the mediator's plan, then the parties' answers."""

import secrets
from importlib.metadata import version

from django.db import transaction
from django.utils.translation import gettext

from foundation.jobs.actions import Progress, start_job
from foundation.live.news import publish
from foundation.messages import InputError, _
from negotiation.actions.ending import finish
from negotiation.actions.locking import lock
from negotiation.engine import choosing
from negotiation.engine.dividing import shares
from negotiation.many import table
from negotiation.models import Case, Party, Plan, Stance


def _new_lot() -> dict[str, object]:
    return {"seed": secrets.randbits(48), "version": version("cmas")}


def propose_choice(case: Case) -> None:
    plan = Plan(case=case, number=0, checks=_new_lot())
    scores = [table.points(party) for party in case.taking_part]
    choice = choosing.choose(scores, case.terms.get("rule", "greatest_sum"), plan.checks["seed"])
    plan.picks, plan.checks["tied"] = [choice.option], choice.tied
    plan.save()


@transaction.atomic
def start_division(case: Case) -> None:
    """Also starts it again after a failure, with the same lot."""
    lock(case, Case.Phase.SETTLING)
    plan = case.plans.get_or_create(number=0, defaults={"checks": _new_lot()})[0]
    if not plan.picks and (plan.job is None or plan.job.finished):
        title = gettext("Sharing out “%(title)s”") % {"title": case.title}
        plan.job = start_job(case.organisation, propose_division, title, case_id=case.pk)
        plan.save(update_fields=["job"])
        publish(case.topic)


def propose_division(progress: Progress, case_id: int) -> None:
    from negotiation.engine.dividing.solving import divide  # Keeps scipy out of the start.

    waiting = Plan.objects.filter(case=case_id, case__phase=Case.Phase.SETTLING, number=0)
    plan = waiting.first()
    if plan is None or plan.picks:
        return
    heirs = list(plan.case.taking_part)
    division = divide([table.points(heir) for heir in heirs], plan.checks["seed"])
    with transaction.atomic():
        lock(plan.case)
        if (plan := waiting.first()) is None or plan.picks:
            return
        plan.picks = [None if owner is None else heirs[owner].pk for owner in division.owners]
        plan.checks |= {
            "exact": division.exact,
            "gap_percent": 0 if division.exact else shares.coarse_percent(division.gap),
            "envy_free_up_to_one": division.envy_free_up_to_one,
            "pareto_optimal": division.pareto_optimal,
        }
        plan.save(update_fields=["picks", "checks"])
        publish(plan.case.topic)


def _proposal(case: Case) -> Plan:
    proposal = lock(case, Case.Phase.SETTLING).plans.get(number=0)
    if not proposal.picks:
        raise InputError(_("The mediator is still working. Try again in a moment."))
    return proposal


@transaction.atomic
def back(party: Party, number: int | None) -> None:
    """Accept one plan in place of any other, or none. Enough acceptances end the case."""
    case = lock(party.case)
    agreed = case.plans.filter(is_agreed=True, stances__party=party).first()
    if agreed and agreed.number == number:
        return  # A second click on the acceptance that settled it.
    _proposal(case)
    plan = case.plans.filter(number=number).first() if number is not None else None
    if plan is None and number is not None:
        raise InputError(_("There is no such proposal. Choose one from this page."))
    Stance.objects.update_or_create(party=party, defaults={"plan": plan})
    if plan:
        _simulated_parties_answer(case, plan)
    if plan and plan.stances.count() >= table.needed(case):
        plan.is_agreed = True
        plan.save(update_fields=["is_agreed"])
        finish(case, agreed=True)
    publish(case.topic)


def _simulated_parties_answer(case: Case, plan: Plan) -> None:
    """The demo's made-up people accept whatever is as good for them as the mediator's plan."""
    for party in case.taking_part.filter(is_simulated=True):
        if table.worth(party, plan) >= table.worth(party, case.plans.get(number=0)):
            Stance.objects.update_or_create(party=party, defaults={"plan": plan})


@transaction.atomic
def counter(party: Party, picks: list[int | None]) -> None:
    """Put a plan on the table and accept it. One that is there already is only accepted."""
    case = lock(party.case)
    plans = list(case.plans.all())
    plan = next((plan for plan in plans if plan.picks == picks), None)
    if plan is None:
        _proposal(case)
        if sum(plan.author_id == party.pk for plan in plans) >= table.MOST_COUNTERS:
            raise InputError(
                _("You have made all %(most)s of your counter-proposals."), most=table.MOST_COUNTERS
            )
        plan = case.plans.create(number=len(plans), author=party, picks=picks)
    back(party, plan.number)


@transaction.atomic
def ask(party: Party, wanted: int, given: int | None = None) -> None:
    """Keep one bit about the others. Asking the same again is free."""
    case = party.case
    proposal = _proposal(case)
    if party.doubts.filter(wanted=wanted, given=given).exists():
        return
    if party.doubts.count() >= table.MOST_DOUBTS:
        raise InputError(
            _("You have asked all %(most)s of your questions."), most=table.MOST_DOUBTS
        )
    people = list(case.taking_part)
    if case.kind == Case.Kind.CHOICE:
        others = [table.points(person) for person in people if person != party]
        answer = choosing.most_would_lose(others, proposal.picks[0], wanted)
    else:
        values, owners = [table.points(heir) for heir in people], table.owners(proposal, people)
        instead = shares.exchanged(owners, people.index(party), wanted, given)
        answer = shares.welfare(values, instead) > shares.welfare(values, owners)
    party.doubts.create(wanted=wanted, given=given, answer=answer)
