"""The opening document: all that decides a result, fixed and public before any ballot exists."""

from datetime import UTC, datetime

from elections.engine.formats.pabulib.meta import spell
from elections.engine.record.documents import FORMAT_VERSION, Document, spelt
from elections.engine.record.opening import TIE_PROCEDURE, sealed
from elections.models import Commitment, Contest, Election, WaysIn
from elections.models.contests import Kind
from foundation.languages.models import Translatable

BALLOT_LIMITS = ("min_choices", "max_choices", "most_for_one")


def commit(election: Election) -> None:
    """Call inside the opening's transaction, once the seed is drawn."""
    document = {
        "format": "cmas-opening",
        "version": FORMAT_VERSION,
        "vote": vote_document(election),
        "opened_at": instant(election.opens_at),
        "seed_sha256": election.seed_digest,
        "ties": TIE_PROCEDURE,
        "contests": [sealed(contest_document(contest)) for contest in election.contests.all()],
    }
    if translations := translations_document(election):
        document["translations"] = translations
    Commitment.objects.create(election=election, text=spelt(document))


def translations_document(election: Election) -> list[Document]:
    """What voters read in other languages. No count depends on it."""
    rows: list[tuple[Document, Translatable]] = [({}, election)]
    for contest in election.contests.prefetch_related("options"):
        place = {"contest": contest.pk}
        rows.append((place, contest))
        rows += [({**place, "option": option.key}, option) for option in contest.options.all()]
    return [
        {**place, "texts": texts} for place, row in rows if (texts := row.current_translations())
    ]


def instant(when: datetime | None) -> str | None:
    return when.astimezone(UTC).isoformat(timespec="seconds") if when else None


def vote_document(election: Election) -> Document:
    return {
        "key": election.key,
        "title": election.title,
        "currency": election.currency,
        "district_rule": str(election.district_rule),
        "uploaded": election.uploaded,
        "rehearsal": election.is_rehearsal,
        "open_poll": not election.uploaded and WaysIn.of(election).open_poll,
    }


def contest_document(contest: Contest) -> Document:
    limits = {name: getattr(contest, name) for name in BALLOT_LIMITS}
    limits["kind"] = str(contest.kind)
    limits["total_points"] = contest.total_points if contest.kind == Kind.POINTS else None
    return {
        "id": contest.pk,
        "title": contest.title,
        "description": contest.description,
        "district": contest.district,
        "ballot": None if contest.election.uploaded else limits,
        "method": contest.method().to_json(),
        "motion": contest.motion_terms().to_json() if contest.is_motion else None,
        "options": [
            {
                "id": option.key,
                "title": option.title,
                "description": option.description,
                "cost": spell(option.cost),
                "categories": option.categories,
                "district": option.district,
            }
            for option in contest.options.all()
        ],
    }


def log_document(election: Election) -> Document:
    return [
        {"kind": act.kind, "at": instant(act.at), "reason": act.reason, "details": act.details}
        for act in election.public_acts.all()
    ]
