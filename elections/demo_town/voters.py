"""How the made-up people vote. Each chooser gives points by option key."""

from random import Random

from elections import demo_town as town
from elections.limits import points_for_ranks
from elections.models import Contest, Kind, Option


def choose(random: Random, contest: Contest) -> dict[str, int]:
    """It may break the contest's limits."""
    options = list(contest.options.all())
    if contest.is_motion:
        return {random.choices(["for", "against", "abstain"], [66, 24, 10])[0]: 1}
    if contest.takes_numbers:
        liked = sorted(options, key=lambda option: random.random() * (2 + int(option.key)))[:3]
        if contest.kind == Kind.POINTS:
            return {option.key: random.randint(1, 5) for option in liked}
        return points_for_ranks(contest, {o.key: rank for rank, o in enumerate(liked, 1)})
    chosen = (_by_district if contest.for_budget else _by_leaning)(random, options)
    return dict.fromkeys((option.key for option in chosen), 1)


def _by_district(random: Random, options: list[Option]) -> list[Option]:
    """People mostly choose what is near them, and large projects catch more eyes."""
    home = random.choices(list(town.DISTRICTS), list(town.DISTRICTS.values()))[0]
    interest = random.choice(options).categories

    def chance(option: Option) -> float:
        near = 0.42 if option.district == home else 0.03 if option.district else 0.16
        size = float(option.cost / 50_000) ** 0.25
        return float(near * size * (1.6 if option.categories == interest else 1))

    return [option for option in options if random.random() < chance(option)]


def _by_leaning(random: Random, options: list[Option]) -> list[Option]:
    group = random.choices(list(town.GROUPS), list(town.GROUPS.values()))[0]
    return [
        option
        for option in options
        if random.random() < (0.9 - 0.02 * int(option.key) if group in option.categories else 0.04)
    ]
