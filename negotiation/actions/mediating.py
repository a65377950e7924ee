"""The mediator proposes; the parties accept, counter, ask or walk away."""

from fractions import Fraction

from django.db import transaction
from django.utils.translation import gettext

from foundation.jobs.actions import Progress, start_job
from foundation.live.news import publish
from foundation.messages import InputError, _
from negotiation.actions.ending import finish
from negotiation.actions.locking import lock
from negotiation.engine import solving
from negotiation.engine.pareto import Frontier
from negotiation.engine.scenario import Outcome
from negotiation.models import Case, Mediation, Party, Suggestion

MOST_QUESTIONS = 8
MOST_OFFERS = 50
NEARLY = Fraction(9, 10)
QUICK = 1 / 200
"""The share of the longest search that a request may make: some 200,000 additions."""


class OvertakenError(InputError):
    """The table changed after the party last saw it."""


def propose(case: Case) -> None:
    """Every other writer waits for this transaction, so a long search goes to a job."""
    mediation = Mediation.objects.create(case=case, is_working=True)
    if solution := _search(mediation, QUICK):
        _put_forward(mediation, solution)
    else:
        start_search(case)


@transaction.atomic
def start_search(case: Case) -> None:
    """Also starts it again after a failure."""
    mediation = Mediation.objects.get(case=lock(case, Case.Phase.SETTLING))
    if mediation.is_working and (mediation.job is None or mediation.job.finished):
        title = gettext("Looking for a fair deal")
        mediation.job = start_job(case.organisation, search_in_full, title, case_id=case.pk)
        mediation.save(update_fields=["job"])
        publish(case.topic)


def search_in_full(progress: Progress, case_id: int) -> None:
    waiting = Mediation.objects.filter(
        case=case_id, case__phase=Case.Phase.SETTLING, is_working=True
    )
    if (mediation := waiting.first()) is None:
        return
    solution = _search(mediation, 1)
    with transaction.atomic():
        if waiting.select_for_update().exists():
            _put_forward(mediation, solution)
            publish(mediation.case.topic)


def _search(mediation: Mediation, effort: float) -> solving.Solution | None:
    """None where the effort does not suffice."""
    first, second = (party.preferences for party in mediation.case.taking_part)
    try:
        optimal = Frontier(first, second, effort)
    except InputError:
        return None
    return solving.choose(optimal, mediation.rule, seed=int(mediation.case.key, 16))


def _put_forward(mediation: Mediation, solution: solving.Solution | None) -> None:
    """With no solution, the parties can still haggle."""
    mediation.is_working, mediation.was_too_large = False, solution is None
    if solution and solution.point:
        mediation.proposal, mediation.is_tied = list(solution.point.outcome), bool(solution.tied)
        mediation.suggestions.create(number=1, outcome=mediation.proposal)
    mediation.save(update_fields=["is_working", "was_too_large", "proposal", "is_tied"])


@transaction.atomic
def back(party: Party, outcome: Outcome, seen: int) -> None:
    """Accept this deal if it is on the table, or else put it there in place of number `seen`.

    A party names the deal itself, so no race can bind them to one that they did not read.
    """
    case = lock(party.case)
    mediation = Mediation.objects.get(case=case)
    table = mediation.on_the_table
    is_on_table = table is not None and tuple(table.outcome) == outcome
    if is_on_table and case.phase == Case.Phase.AGREED:
        return
    lock(case, Case.Phase.SETTLING)
    if mediation.is_working:
        raise InputError(_("The mediator is still working. Try again in a moment."))
    if table is None or not is_on_table:
        if seen != (table.number if table else 0):
            raise OvertakenError(
                _("A new offer came in while you were deciding, so nothing was sent.")
            )
        if mediation.suggestions.filter(by=party).count() >= MOST_OFFERS:
            raise InputError(
                _("You have made all %(most)s of your offers. You can still accept or walk away."),
                most=MOST_OFFERS,
            )
        table = mediation.suggestions.create(number=seen + 1, by=party, outcome=list(outcome))
    table.backers.add(party)
    _answer_for_the_computer(mediation, table)
    if table.backers.count() == 2:
        finish(case, agreed=True)
    publish(case.topic)


def _answer_for_the_computer(mediation: Mediation, table: Suggestion) -> None:
    """A simulated party takes what is nearly as good as the proposal, or else offers that."""
    computer = mediation.case.parties.filter(is_simulated=True).first()
    if computer is None or mediation.proposal is None:
        return
    utility = computer.preferences.utility
    if utility(tuple(table.outcome)) < NEARLY * utility(tuple(mediation.proposal)):
        table = mediation.suggestions.create(
            number=table.number + 1, by=computer, outcome=mediation.proposal
        )
    table.backers.add(computer)


@transaction.atomic
def ask(party: Party, outcome: Outcome) -> None:
    """Asking the same again is free, and brings its answer back to the top."""
    lock(party.case, Case.Phase.SETTLING)
    if party.case.mediation.proposal is None:
        raise InputError(_("The mediator has no deal to compare this with."))
    asked = list(party.contract_queries.all())
    earlier = [query.pk for query in asked if tuple(query.outcome) == outcome]
    if not earlier and len(asked) >= MOST_QUESTIONS:
        raise InputError(
            _("You have asked all %(most)s of your questions. You can still make offers."),
            most=MOST_QUESTIONS,
        )
    party.contract_queries.create(outcome=list(outcome))
    party.contract_queries.filter(pk__in=earlier).delete()


@transaction.atomic
def walk_away(party: Party) -> None:
    if lock(party.case).phase != Case.Phase.ENDED:
        finish(party.case, agreed=False)
        Mediation.objects.filter(case=party.case).update(left_by=party)


@transaction.atomic
def reveal_frontier(party: Party, *, agrees: bool) -> None:
    """Only once it is over, when knowing the other's scores can no longer change the deal."""
    case = lock(party.case, Case.Phase.AGREED, Case.Phase.ENDED)
    case.mediation.revealing.remove(party)
    if agrees:
        case.mediation.revealing.add(party)
    publish(case.topic)
