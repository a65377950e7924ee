"""The mediator proposes; the parties accept, counter, ask or walk away."""

from fractions import Fraction

from django.db import transaction

from foundation.live.news import publish
from foundation.messages import InputError, _
from negotiation.actions.ending import finish
from negotiation.actions.locking import lock
from negotiation.engine import solving
from negotiation.engine.scenario import Outcome
from negotiation.models import Case, Mediation, Party, Suggestion

MOST_QUESTIONS = 8
MOST_OFFERS = 50
NEARLY = Fraction(9, 10)


class OvertakenError(InputError):
    """The table changed after the party last saw it."""


def propose(case: Case) -> None:
    mediation = Mediation(case=case)
    first, second = (party.preferences for party in case.taking_part)
    try:
        solution = solving.solve(first, second, mediation.rule, seed=int(case.key, 16))
    except InputError:  # Refusing would lose the last party's answers, and they can still haggle.
        solution, mediation.was_too_large = solving.Solution(None), True
    mediation.proposal = list(solution.point.outcome) if solution.point else None
    mediation.is_tied = bool(solution.tied)
    mediation.save()
    if solution.point:
        mediation.suggestions.create(number=1, outcome=mediation.proposal)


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
