"""What a made-up person sends to get through the instrument."""

import random
from collections.abc import Sequence
from fractions import Fraction

from negotiation.engine.scenario import Domain, Outcome, Preferences
from negotiation.instrument import forms
from negotiation.instrument.answers import Answers
from negotiation.instrument.checking import CHECKS


def whole_points(weights: Sequence[Fraction]) -> list[int]:
    """The nearest whole numbers that make 100, by largest remainder."""
    shares = [forms.POINTS * weight / sum(weights) for weight in weights]
    points = [int(share) for share in shares]
    by_remainder = sorted(range(len(points)), key=lambda issue: points[issue] - shares[issue])
    for issue in by_remainder[: forms.POINTS - sum(points)]:
        points[issue] += 1
    return points


def posts_for(
    domain: Domain,
    preferences: Preferences,
    *,
    seed: int,
    ask_least: bool = False,
    checks: int = CHECKS,
    least: Outcome | None = None,
    slips: float = 0,
) -> list[dict[str, str]]:
    """One POST for each page of a fresh instrument with the same `seed`, `ask_least` and `checks`.

    Numbers are rounded as a person must round them. `least` is the least acceptable offer, and
    `slips` the chance of choosing against the numbers in the check.
    """
    typed = {forms.points_field(n): p for n, p in enumerate(whole_points(preferences.weights))}
    for issue, curve in enumerate(preferences.curves):
        for level, value in enumerate(curve):
            typed[forms.curve_field(issue, level)] = round(forms.TOP * value / max(curve))
    typed |= {forms.least_field(issue): level for issue, level in enumerate(least or ())}
    known = {name: str(value) for name, value in typed.items()}
    known["least"] = "yes" if least else "no"

    chance = random.Random(f"slips {seed}")
    answers = Answers(domain, known, seed, ask_least, checks)
    posts = []
    for name in answers.names:
        post = {"instrument_page": name, "do": "next"}
        if name == "check":
            for pair in answers.pairs:
                slipped = chance.random() < slips
                is_a = (pair.better(answers.scores) == "a") != slipped
                post[forms.check_field(pair)] = "a" if is_a else "b"
        elif name == "review":
            post |= {"do": "commit", "seen": answers.fingerprint}
        else:
            post |= {field: known.get(field, "") for field in answers.open_pages[name].fields}
        posts.append(post)
    return posts
