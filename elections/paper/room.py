"""Whether papers may be entered: in time, and never more than voters struck off."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Count

from elections.actions.locking import require
from elections.models import Act, Election, Paper, WaysIn
from elections.paper.layout import Layout
from elections.paper.numbers import is_complete
from foundation.messages import InputError, Message, _

NOT_FOR_POLLS = _("An open poll has no list of voters, so it cannot take paper ballots.")


@dataclass(frozen=True)
class Pile:
    district: str | None
    """None for the whole vote."""
    struck_off: int
    entered: int

    @property
    def missing(self) -> int:
        return self.struck_off - self.entered


def obstacles_to_paper(election: Election) -> Iterator[Message]:
    if election.takes_paper and WaysIn.of(election).open_poll:
        yield Message(_("An open poll cannot take paper ballots. Turn one of them off."))


def require_paper(election: Election) -> None:
    if not election.takes_paper:
        raise InputError(_("This vote does not take paper ballots."))


def require_open_to_papers(election: Election) -> None:
    require_paper(election)
    if is_complete(election):
        raise InputError(_("Paper has been declared complete, so it can no longer be changed."))
    require(election, Act.ENTER_PAPER)


def piles(layout: Layout) -> list[Pile]:
    """By district where people vote at home, and then for the whole vote."""
    voters = layout.election.voters.filter(on_paper=True)
    struck_off: Counter[str] = Counter()
    for district, people in voters.values_list("district").annotate(Count("pk")):
        struck_off[layout.home_of(district)] += people
    papers = Paper.objects.filter(batch__election=layout.election)
    entered = Counter(dict(papers.values_list("district").annotate(Count("pk"))))
    districts = [sheet.district for sheet in layout.sheets] if layout.at_home else []
    return [
        *(Pile(district, struck_off[district], entered[district]) for district in districts),
        Pile(None, struck_off.total(), entered.total()),
    ]


def excess(layout: Layout, districts: Collection[str]) -> Pile | None:
    """A pile with more papers than voters, among these districts' and the whole vote's."""
    own = (pile for pile in piles(layout) if pile.district is None or pile.district in districts)
    return next((pile for pile in own if pile.missing < 0), None)


def require_room(layout: Layout, districts: Collection[str]) -> None:
    """Call with the vote locked and the new papers written: a refusal rolls them back."""
    if (pile := excess(layout, districts)) is None:
        return
    if pile.district is None:
        template = _(
            "Nothing was entered: that would make more papers (%(entered)s) than voters "
            "struck off (%(struck_off)s). Check whether it has been entered already."
        )
    elif pile.district:
        template = _(
            "Nothing was entered: that would make more papers for %(district)s (%(entered)s) "
            "than voters struck off there (%(struck_off)s). "
            "Check whether it has been entered already."
        )
    else:
        template = _(
            "Nothing was entered: that would make more papers with no district (%(entered)s) "
            "than such voters struck off (%(struck_off)s). Check which district it is for."
        )
    raise InputError(
        template, district=pile.district, entered=pile.entered, struck_off=pile.struck_off
    )
