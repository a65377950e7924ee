"""Finding voters."""

from django.db.models import Q, QuerySet

from elections.electorate.fingerprints import Fingerprints
from elections.engine.rolls.traits import DISTRICT
from elections.models import Election, Voter
from elections.models.voters import hashed
from foundation.access.codes import hash_code
from foundation.compiled import Given, Read
from foundation.tables import plain_words

MAX_WORDS = 8

_HOLDER = Read(
    lambda: Voter.objects.select_related("election").filter(_holding(Given("code_hash")))
)


def voter_with(code: str) -> Voter | None:
    """By a printed code, or the one in a mailed link."""
    return _HOLDER.first(code_hash=hash_code(code))


def find_voters(election: Election, typed: str) -> QuerySet[Voter]:
    """By code, identity number or email address or, failing those, by the words of a name."""
    prints = Fingerprints(election.key)
    exact = Voter.objects.filter(
        _holding(hash_code(typed))
        | hashed("identity_hash", prints.identity(typed))
        | hashed("email_hash", prints.email(typed))
    )
    found = [pk for pk, vote in exact.values_list("pk", "election") if vote == election.pk]
    words = plain_words(typed).split()[:MAX_WORDS]
    if found or not words or "@" in typed:
        return election.voters.filter(pk__in=found, erased=False).order_by("plain_name", "pk")
    starts = [Q(plain_name__startswith=w) | Q(plain_name__contains=f" {w}") for w in words]
    return election.voters.filter(*starts).order_by("plain_name", "pk")


def has_roll(election: Election) -> bool:
    return election.roll_uploads.filter(state="stored", added__gt=0).exists()


def has_loose_codes(election: Election) -> bool:
    """Codes that name nobody, and that could be or have been used."""
    return election.voters.filter(source=Voter.Source.CODE, revoked=False).exists()


def trait_names(election: Election) -> list[str]:
    """What is known of the voters that groups can be mixed by."""
    previews = election.roll_uploads.filter(state="stored").values_list("preview", flat=True)
    names = [name for preview in previews for name in preview.get("kept", ())]
    has_districts = election.voters.filter(district__gt="").exists()
    return list(dict.fromkeys([DISTRICT, *names] if has_districts else names))


def traits_of(voter: Voter) -> dict[str, str]:
    return {**voter.traits, **({DISTRICT: voter.district} if voter.district else {})}


def _holding(code_hash: str | Given) -> Q:
    return hashed("code_hash", code_hash) | hashed("link_hash", code_hash)
