"""Which ways in can stand together and still give each person one vote."""

from collections.abc import Iterator

from django.db.models import Count, Q

from elections.electorate.districts import home_districts
from elections.models import Election, RollUpload, Voter, WaysIn
from elections.roll import has_loose_codes, has_roll
from foundation import mail
from foundation.messages import Message, _

BESIDE_LOOSE_CODES = _(
    "This vote has codes that name nobody, so a person could vote with one and again from a "
    "roll or an account. Cancel those codes first."
)
STILL_STORING = _("People are still being added to the roll. Wait until that ends.")


def is_storing(election: Election) -> bool:
    return election.roll_uploads.filter(state=RollUpload.State.STORING).exists()


def conflicts(ways: WaysIn) -> Iterator[Message]:
    """Why these ways cannot be chosen, given each other and the voters there are."""
    election, others = ways.election, len(ways.chosen) > 1
    if not ways.chosen:
        yield Message(_("Choose at least one way in."))
    elif ways.open_poll and (others or has_roll(election) or has_loose_codes(election)):
        yield Message(
            _(
                "An open poll cannot stand beside another way in, codes or a roll. It does not "
                "know who people are, so they could vote both ways."
            )
        )
    elif ways.admits_any_account and (others or has_roll(election)):
        yield Message(
            _(
                "Sign-ins that are not matched to a roll cannot stand beside a roll or another "
                "way in, as a person could vote both ways. Match them to the roll."
            )
        )
    elif (ways.needs_roll or ways.sign_in or has_roll(election)) and has_loose_codes(election):
        yield Message(BESIDE_LOOSE_CODES)
    elif not ways.codes and election.code_batches.filter(revoked=False).exists():
        yield Message(_("Codes have been printed already. Cancel them first."))


def why_no_roll(election: Election) -> Message | None:
    if election.is_rehearsal:
        return Message(_("A rehearsal has test codes only, so that no real voter is written to."))
    if WaysIn.of(election).admits_strangers:
        return Message(
            _("This vote is open to people on no roll, so a person on one could vote twice.")
        )
    return Message(BESIDE_LOOSE_CODES) if has_loose_codes(election) else None


def why_no_loose_codes(election: Election) -> Message | None:
    ways = WaysIn.of(election)
    if has_roll(election) or ways.chosen != ["codes"]:
        return Message(
            _(
                "Codes that name nobody cannot stand beside a roll or another way in, as a "
                "person could vote both ways."
            )
        )
    return None


def needs_of(ways: WaysIn) -> dict[str, tuple[str, ...]]:
    """For each chosen way, the fields that a person on the roll must have to use it."""
    by_claim = ways.match == WaysIn.Match.CLAIM
    needs = {
        "codes": ("name_hash",),
        "links": ("email_hash",),
        "identity": ("identity_hash", "birth_hash"),
        "sign_in": ("identity_hash",) if by_claim else ("email_hash",),
    }
    return {way: fields for way, fields in needs.items() if getattr(ways, way)}


def among_voters(election: Election) -> Iterator[Message]:
    """What must be mended before the vote opens."""
    ways = WaysIn.of(election)
    yield from conflicts(ways)
    if is_storing(election):
        yield Message(STILL_STORING)
    if ways.links and not mail.is_set_up():
        yield Message(_("This site cannot send email yet, so it cannot send links."))
    if ways.admits_strangers:
        if home_districts(election):
            yield Message(
                _("With no roll, we cannot know where people live. Let them choose a district.")
            )
    elif not election.voters.filter(revoked=False).exists():
        yield Message(
            _("Upload the roll, so that people can vote.")
            if ways.needs_roll
            else _("Make codes, so that people can vote.")
        )
    else:
        yield from _without_a_way(election, ways)
        yield from _without_a_district(election)


def _without_a_way(election: Election, ways: WaysIn) -> Iterator[Message]:
    people = election.voters.filter(source=Voter.Source.ROLL, revoked=False)
    if ways.chosen == ["codes"] and people.exists() and not people.exclude(code_hash="").exists():
        yield Message(_("Print codes for the people on the roll, so that they can vote."))
    for fields in needs_of(ways).values():
        people = people.exclude(Q(**{f"{field}__gt": "" for field in fields}))
    if number := people.count():
        yield Message(
            _(
                "Some people on the roll lack the details that the ways in need (%(number)s). "
                "Add a way in, or upload a fuller roll."
            ),
            {"number": number},
        )


def _without_a_district(election: Election) -> Iterator[Message]:
    known = {district.casefold() for district in home_districts(election)}
    if not known:
        return
    homes = election.voters.filter(revoked=False).values_list("district").annotate(Count("pk"))
    if number := sum(count for home, count in homes if home.casefold() not in known):
        yield Message(
            _(
                "People vote where they live, but some voters have no district of this vote "
                "(%(number)s). Cancel their codes or remove their roll, and add them again."
            ),
            {"number": number},
        )
