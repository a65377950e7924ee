"""Where the money or the seats went, against where the votes went and where they came from."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypedDict

from elections.engine.profile import Ballots, Option, Profile
from elections.engine.result import Count
from explanations.engine.votes.facts import Setting
from foundation.privacy import blurred, partition, rounding_step


class Slice(TypedDict):
    name: str
    """Empty for the rest."""
    asked: float
    """Its part of all votes or, for a home district, of all voters."""
    got: float
    """Its part of what the winners cost."""


class Homes(TypedDict):
    slices: list[Slice]
    rounded_to: float


def by_district(profile: Profile, count: Count) -> list[Slice]:
    return _by_label(profile, count, lambda option: [option.district])


def by_category(profile: Profile, count: Count) -> list[Slice]:
    """An option in several categories is split equally between them."""
    return _by_label(profile, count, lambda option: option.categories or [""])


def _by_label(
    profile: Profile, count: Count, labels_of: Callable[[Option], Sequence[str]]
) -> list[Slice]:
    setting, winners = Setting.of(profile, count), set(count.winners)
    votes: dict[str, Fraction] = defaultdict(Fraction)
    money: dict[str, Fraction] = defaultdict(Fraction)
    for option, score in zip(profile.options, profile.scores, strict=True):
        labels = set(labels_of(option))
        for label in labels:
            votes[label] += Fraction(score, len(labels))
            money[label] += setting.cost(option.id) * (option.id in winners) / len(labels)
    all_votes = sum(profile.scores)
    if len(votes) < 2 or not all_votes or not count.cost:
        return []
    return [
        Slice(name=name, asked=float(votes[name] / all_votes), got=float(money[name] / count.cost))
        for name in sorted(votes, key=lambda name: (not name, -votes[name], name))
    ]


def by_home(profile: Profile, count: Count, homes: Mapping[str, Ballots]) -> Homes | None:
    """Each winner's cost is split equally among its voters, and summed by where they live.

    A district's money speaks only of its voters who chose a winner, so there must be five of
    those too. The figures are rounded before they leave here, and none is a count of people.
    """
    setting = Setting.of(profile, count)
    districts = {name: Profile(profile.options, ballots) for name, ballots in homes.items()}
    each = {
        winner: setting.cost(winner) / votes
        for winner in count.winners
        if (votes := profile.votes[profile.positions[winner]]) and setting.cost(winner)
    }
    served = {
        name: int(district.ballots.weights[district.chosen_among(each) > 0].sum())
        for name, district in districts.items()
    }
    split = partition(served)
    parts = {name: (name,) for name in sorted(split.named)} | {"": split.pooled}
    parts = {name: members for name, members in parts.items() if members}
    if len(parts) < 2:
        return None
    total, people = sum(map(setting.cost, each)), sum(served.values())

    def slice_of(name: str) -> Slice:
        members = [districts[member] for member in parts[name]]
        voters = Fraction(sum(member.voters for member in members), profile.voters)
        money = sum(
            (m.votes[profile.positions[w]] * part for m in members for w, part in each.items()),
            Fraction(0),
        )
        asked, got = (float(blurred(share, people)) for share in (voters, money / total))
        return Slice(name=name, asked=asked, got=got)

    # Ordered by the rounded figures: an order by the exact ones would say more than they do.
    slices = sorted(map(slice_of, parts), key=lambda part: (not part["name"], -part["asked"]))
    return Homes(slices=slices, rounded_to=float(rounding_step(people)))
