"""How a draft ballot differs from the decisions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Count, F
from django.utils import timezone
from django.utils.text import Truncator

from budgets.models import Process, Proposal, Standing
from elections.actions.options import MAX_OPTIONS
from elections.formatting import moment
from elections.models import Contest, Election, Option
from elections.models.contests import district_key
from foundation.messages import Message, _
from foundation.tables.text import first_few

SUMMARY_CHARACTERS = 600
"""Every option is on one page, which must stay light. Each links to its whole proposal."""


@dataclass
class Difference:
    to_add: list[tuple[Proposal, Option]] = field(default_factory=list)
    to_change: list[Option] = field(default_factory=list)
    to_remove: list[Option] = field(default_factory=list)
    uncosted: list[Proposal] = field(default_factory=list)
    homeless: list[Proposal] = field(default_factory=list)
    overflowing: list[Proposal] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.to_add) + len(self.to_change) + len(self.to_remove)


def numbers_of(proposals: list[Proposal], most: int = 10) -> str:
    return first_few((str(proposal.number) for proposal in proposals), most)


def difference(process: Process, election: Election) -> Difference:
    """Options that never were proposals are left alone, as is wording changed on the ballot."""
    # In reverse, so that the first part of each district, or of none, is the one that stays.
    parts = election.contests.filter(budget__isnull=False).order_by("-pk")
    homes = {district_key(part.district): part for part in parts}
    options = list(Option.objects.filter(contest__election=election).annotate(of=F("proposal")))
    placed = {option.of: option for option in options if option.of}
    keys = {option.key for option in options}
    sizes = dict(parts.annotate(size=Count("options")).values_list("pk", "size"))
    admitted = process.proposals.filter(standing=Standing.ADMITTED, is_hidden=False)
    admitted = admitted.select_related("district").order_by("number")
    found = Difference()
    for proposal in admitted.annotate(is_citywide=F("assessment__is_citywide")):
        district = proposal.district.name if proposal.district else ""
        home = homes.get("" if proposal.is_citywide else district_key(district)) or homes.get("")
        option = placed.get(proposal.pk)
        if not proposal.cost:
            found.uncosted.append(proposal)
        elif home is None:
            found.homeless.append(proposal)
        elif (option is None or option.contest_id != home.pk) and sizes[home.pk] >= MAX_OPTIONS:
            found.overflowing.append(proposal)
        elif option is None or option.contest_id != home.pk:
            sizes[home.pk] += 1
            found.to_add.append((proposal, _option(proposal, home, district, keys, like=option)))
        else:
            del placed[proposal.pk]
            if (option.cost, option.district) != (proposal.cost, home.district or district):
                option.cost, option.district = proposal.cost, home.district or district
                found.to_change.append(option)
    found.to_remove = list(placed.values())
    return found


def _option(
    proposal: Proposal, home: Contest, district: str, taken: set[str], like: Option | None
) -> Option:
    """`like` is its option in another part of the ballot, from which it is moving."""
    option = Option(contest=home, cost=proposal.cost, district=home.district or district)
    if like:
        option.key, option.title, option.description = like.key, like.title, like.description
        option.categories = like.categories
        return option
    option.key, option.title = f"P{proposal.number}", proposal.title
    while option.key in taken:
        option.key += "x"
    summary = Truncator(proposal.text).chars(SUMMARY_CHARACTERS)
    option.description = "\n".join(filter(None, [proposal.address, summary]))
    option.categories = [proposal.category] if proposal.category else []
    return option


def unfinished_review(election: Election) -> Iterator[Message]:
    """Opening ends review for good, so nothing may be left undecided or off the ballot."""
    process = Process.objects.filter(election=election).first()
    if process is None:
        return
    if election.currency != process.currency:
        yield Message(
            _("The proposals were costed in %(currency)s. Give the vote that currency too."),
            {"currency": process.currency},
        )
    promised = process.support_closes_at or process.proposals_close_at
    if promised and promised > timezone.now():
        yield Message(
            _(
                "People may propose or support until %(time)s. "
                "Open the vote after that, or change the budget year’s dates."
            ),
            {"time": moment(promised, process.zone)},
        )
    shown = process.proposals.public().only("process", "number").order_by("number")
    found = difference(process, election)
    for proposals, template in (
        (
            list(shown.filter(standing=Standing.SENT)),
            _("Admit or reject the proposals that still wait for review: no. %(numbers)s."),
        ),
        (
            list(shown.filter(standing=Standing.APPEALED)),
            _("Answer the appeals: no. %(numbers)s."),
        ),
        (found.uncosted, _("Give a cost to these admitted proposals: no. %(numbers)s.")),
        (
            found.homeless,
            _(
                "The ballot has no budget for these admitted proposals: no. %(numbers)s. "
                "Add a part for their district, or one for the whole city."
            ),
        ),
        (
            found.overflowing,
            _("Their part of the ballot is full, so these do not fit: no. %(numbers)s."),
        ),
    ):
        if proposals:
            yield Message(template, {"numbers": numbers_of(proposals)})
    if found.size:
        yield Message(
            _(
                "The ballot no longer matches the admitted proposals. "
                "Update it on the budget year’s Ballot page."
            )
        )
