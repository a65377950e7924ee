"""A counted contest in the forms that leave the site: as JSON, and as a Pabulib file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from elections.engine import motions
from elections.engine.formats.pabulib.meta import spell
from elections.engine.formats.pabulib.writing import VoterRow, write_pabulib
from elections.engine.profile import Profile
from elections.engine.record.documents import Document
from elections.engine.result import Count
from elections.engine.source import ElectionFile
from foundation.messages import InputError, _

# One row each. Only an uploaded file whose rows carry counts can have more than this.
MAX_BALLOTS = 1_900_000


def require_listable(voters: int) -> None:
    if voters > MAX_BALLOTS:
        raise InputError(
            _("A file can list %(most)s ballots, and this vote has %(found)s."),
            most=MAX_BALLOTS,
            found=voters,
        )


def verdict_of(contest: Document, votes: Mapping[str, int]) -> motions.Verdict | None:
    terms = contest["motion"]
    return None if terms is None else motions.decide(votes, motions.Terms.from_json(terms))


def result_document(
    contest: Document,
    count: Count,
    voters: int,
    votes: Mapping[str, int],
    points: Mapping[str, int],
) -> Document:
    """A motion has a verdict and no winners: the answer with most votes decides nothing."""
    verdict = verdict_of(contest, votes)
    return {
        "voters": voters,
        "votes": dict(votes),
        "points": dict(points),
        "winners": [] if verdict else list(count.winners),
        "cost": None if count.method.for_seats else spell(count.cost),
        "tie": count.tie and not verdict,
        "verdict": verdict and verdict.to_json(),
    }


def steps_document(count: Count) -> Document:
    whole = count.to_json()
    return {name: whole[name] for name in ("steps", "share", "score", "comparison")}


def totals(profile: Profile) -> tuple[int, dict[str, int], dict[str, int]]:
    ids = [option.id for option in profile.options]
    votes, points = (dict(zip(ids, sums, strict=True)) for sums in (profile.votes, profile.scores))
    return profile.voters, votes, points


def pabulib_lines(
    settings: Document, profile: Profile, count: Count, rows: Iterable[VoterRow] | None = None
) -> Iterator[str]:
    require_listable(profile.voters)
    vote, contest, method = settings["vote"], settings["contest"], count.method
    kind = (contest["ballot"] or {}).get("kind")
    verdict = verdict_of(contest, totals(profile)[1])
    winners = (["for"] if verdict.carried else []) if verdict else count.winners
    if not all(option.district for option in profile.options):
        # Pabulib takes this column only if every project fills it.
        profile = profile.with_options(replace(o, district="") for o in profile.options)
    is_currency = re.fullmatch("[A-Z]{3}", vote["currency"]) and not method.for_seats
    election = ElectionFile(
        profile,
        title=": ".join(filter(None, [vote["title"], contest["title"]])),
        ballot_kind="ranked" if kind == "ranked" else "points" if kind == "points" else "approval",
        currency=vote["currency"] if is_currency else "",
        method=replace(method, category_limits=dict(sorted(method.category_limits.items()))),
        official_winners=frozenset(winners),
        meta=_meta(settings, profile, count, verdict),
    )
    return write_pabulib(election, rows, best_first=True)


def _meta(
    settings: Document, profile: Profile, count: Count, verdict: motions.Verdict | None
) -> dict[str, str]:
    vote, contest, method = settings["vote"], settings["contest"], count.method
    ballot = contest["ballot"] or {}
    room = method.budget if method.seats is None else method.seats
    needed = len(profile.options) if method.for_seats else sum(o.cost for o in profile.options)
    remarks = [
        vote["rehearsal"] and "This was a rehearsal, with test ballots.",
        vote["open_poll"] and "This was an open poll: nobody checked who voted.",
        verdict and f"This was a motion. Its outcome: {verdict.outcome}.",
    ]
    meta = dict(sorted(settings["place"].items())) | {
        "district": contest["district"],
        "subunit": contest["district"] or contest["title"],
        "vote_type": "cumulative" if ballot.get("total_points") else "scoring",
        "rule": "" if _is_plainly_pabulibs(profile, count) else "unknown",
        "max_length": min(ballot.get("max_choices") or 0, len(profile.options)),
        "max_sum_cost": ballot.get("kind") == "knapsack" and method.budget and spell(method.budget),
        "max_sum_points": ballot.get("total_points"),
        "fully_funded": int(needed <= (room or 0)),
        "comment": " ".join(f"#{n}: {text}" for n, text in enumerate(filter(None, remarks), 1)),
    }
    return {key: str(value) for key, value in meta.items() if value}


def _is_plainly_pabulibs(profile: Profile, count: Count) -> bool:
    """Pabulib's names for rules allow no category limits, small change or lots."""
    method = count.method
    amounts = [method.budget or 0, *(option.cost for option in profile.options)]
    if method.category_limits or any(amount.denominator > 1 for amount in amounts):
        return False
    if method.rule != "mes":
        return True
    # With nothing left to fund, Pabulib's add1 would raise the shares for ever.
    supported = {o.id for o, votes in zip(profile.options, profile.votes, strict=True) if votes}
    is_endless = method.completion == "add1" and supported <= set(count.winners)
    has_tie = count.tie or any(step.tied for step in count.steps)
    return not (is_endless or has_tie or method.threshold > 1)
