"""The pairs that readers most often ask about: a winner that had less support than a loser."""

from dataclasses import dataclass

from elections.models import Option
from explanations.queries import Explained

MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Pair:
    winner: Option
    loser: Option
    winner_tally: str
    loser_tally: str
    url: str


def pairs_for(explained: Explained, key: str) -> list[Pair]:
    """Where support and result agree, the one pair that came closest."""
    winners, losers = explained.winners, explained.losers
    if key in winners:
        found = [(key, loser) for loser in losers]
    else:
        found = [(winner, key) for winner in reversed(winners)]
    return _described(explained, _surprising(explained, found) or found[:1])


def surprises(explained: Explained) -> list[Pair]:
    """The best-liked losers, each against one of the least-liked winners."""
    found = list(zip(reversed(explained.winners), explained.losers, strict=False))
    return _described(explained, _surprising(explained, found) or found[:1])


def _surprising(explained: Explained, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    scores = explained.scores
    return [(winner, loser) for winner, loser in pairs if scores[winner] < scores[loser]]


def _described(explained: Explained, pairs: list[tuple[str, str]]) -> list[Pair]:
    options, scores, tally = explained.options, explained.scores, explained.facts.tally
    return [
        Pair(
            options[winner],
            options[loser],
            tally(scores[winner]),
            tally(scores[loser]),
            f"{explained.url('compare')}?one={options[winner].pk}&other={options[loser].pk}",
        )
        for winner, loser in pairs[:MOST_SUGGESTED]
    ]
