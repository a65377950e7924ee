"""Making, accepting and refusing offers.

`seen` is the number of offers on the page that was answered. It makes a repeat harmless, and
keeps anyone from accepting an offer that they have not seen.
"""

from random import SystemRandom

from django.db import transaction

from foundation.live.news import publish
from foundation.messages import InputError, _
from negotiation.actions.ending import finish
from negotiation.actions.locking import lock
from negotiation.engine.opponents import opponent_of
from negotiation.engine.scenario import Outcome
from negotiation.models import Bargain, Case, Party


def begin(case: Case, agent_name: str) -> None:
    """A lot decides who makes the first offer."""
    lot = SystemRandom()
    if case.terms["agent"]:
        wishes = opponent_of(case.taking_part.get().preferences, lot)
        case.parties.create(name=agent_name, is_simulated=True, stated=wishes.to_json())
    bargain = Bargain.objects.create(case=case, opener=lot.choice(list(case.taking_part)))
    if bargain.opener.is_simulated:
        _let_agent_move(bargain, bargain.opener)


@transaction.atomic
def offer(party: Party, seen: int, outcome: Outcome) -> None:
    """To offer what the other side has just offered is to accept it."""
    bargain = _locked(party)
    if bargain.falls_to(party, seen) and bargain.outcomes[seen : seen + 1] == [outcome]:
        return
    if seen and bargain.outcomes[seen - 1 :] == [outcome]:
        accept(party, seen)
        return
    _check_turn(bargain, party, seen)
    if not bargain.offers_left:
        raise InputError(_("No offers are left. You can accept the last one, or walk away."))
    _add(bargain, outcome)
    if (other := bargain.other_than(party)).is_simulated:
        _let_agent_move(bargain, other)


@transaction.atomic
def accept(party: Party, seen: int) -> None:
    bargain = _locked(party)
    if bargain.deal is not None and seen == bargain.offers_made:
        return
    _check_turn(bargain, party, seen)
    if not seen:
        raise InputError(_("There is no offer to accept yet."))
    _agree(bargain)


@transaction.atomic
def walk_away(party: Party) -> None:
    """Open to either party at any time, so that nobody has to wait for ever."""
    bargain = _locked(party)
    if party.case.phase != Case.Phase.ENDED:
        _leave(bargain, party)


@transaction.atomic
def share(party: Party, willing: bool) -> None:
    bargain = _locked(party)
    lock(party.case, Case.Phase.AGREED, Case.Phase.ENDED)
    (bargain.sharing.add if willing else bargain.sharing.remove)(party)
    publish(party.case.topic)


def erase(case: Case) -> None:
    """Offers hint at what a person wants, and an agent's wishes mirror theirs."""
    Bargain.objects.filter(case=case).update(offers=[])
    case.parties.filter(is_simulated=True).update(stated={})


def _locked(party: Party) -> Bargain:
    case = lock(party.case)
    bargain = Bargain.objects.get(case=case)
    bargain.case = case
    return bargain


def _check_turn(bargain: Bargain, party: Party, seen: int) -> None:
    lock(bargain.case, Case.Phase.SETTLING)
    if seen != bargain.offers_made:
        raise InputError(_("That page was out of date, so nothing was sent. Here is the latest."))
    if not bargain.falls_to(party, seen):
        raise InputError(_("It is not your turn yet."))


def _add(bargain: Bargain, outcome: Outcome) -> None:
    bargain.offers.append(list(outcome))
    bargain.offers_made += 1
    bargain.save(update_fields=["offers", "offers_made"])
    publish(bargain.case.topic)


def _agree(bargain: Bargain) -> None:
    bargain.deal = bargain.offers[-1]
    bargain.save(update_fields=["deal"])
    finish(bargain.case, agreed=True)


def _leave(bargain: Bargain, party: Party) -> None:
    finish(bargain.case, agreed=False)
    bargain.left_by = party
    bargain.save(update_fields=["left_by"])


def _let_agent_move(bargain: Bargain, agent: Party) -> None:
    from negotiation.engine.bargaining import reply
    from negotiation.engine.bidders import Bidders

    terms, offers = bargain.case.terms, bargain.outcomes
    bidder = Bidders.of([agent.preferences], bargain.pk)
    move = reply(bidder, terms["agent"], offers, terms["deadline"])
    if move is None:
        _leave(bargain, agent)
    elif offers[-1:] == [move]:
        _agree(bargain)
    else:
        _add(bargain, move)
