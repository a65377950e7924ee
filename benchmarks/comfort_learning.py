"""The comfort model against a simple personal one, by cross-validation within the training rows.

Test rows play no part here: this is the measure by which `Settings` were chosen.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import partial

import numpy as np

from benchmarks.measuring import Inputs, Row, timed
from comfort.engine.learning import Settings, Votes, fit
from comfort.engine.learning.reading import read_votes
from comfort.engine.learning.scoring import folds, score
from comfort.engine.learning.votes import Floats

PEER = "simple personal model"


def ours(earlier: Votes, later: Votes, settings: Settings | None = None) -> Floats:
    model = fit(earlier, settings=settings)
    return model.chances(later.person, later.temperature, later.features, later.places)


def temperature_only(earlier: Votes, later: Votes) -> Floats:
    return ours(Votes(earlier.person, earlier.temperature, earlier.preference), later)


def simple(earlier: Votes, later: Votes) -> Floats:
    """A cumulative logit on temperature, with each person's three numbers shrunk to the pool's."""
    from scipy.optimize import minimize
    from scipy.special import expit

    def chances(point: Floats, temperature: Floats) -> Floats:
        lower = point[0] - point[2] * (temperature - 25)
        warmer, not_cooler = expit(lower), expit(lower + np.exp(point[1]))
        return np.array([warmer, not_cooler - warmer, 1 - not_cooler]).T

    def best(votes: Votes, centre: Floats, spread: Floats | float) -> Floats:
        def loss(point: Floats) -> float:
            surprise = surprises(chances(point, votes.temperature), votes.preference).sum()
            return float(surprise + (((point - centre) / spread) ** 2).sum() / 2)

        return np.asarray(minimize(loss, centre, method="L-BFGS-B").x)

    pooled = best(earlier, np.array([-1, 1, 0.2]), np.inf)
    result = np.empty((len(later), 3))
    for person in np.unique(later.person):
        own = best(earlier[earlier.person == person], pooled, np.array([1, 0.5, 0.1]))
        result[later.person == person] = chances(own, later.temperature[later.person == person])
    return result


def surprises(chances: Floats, answers: np.ndarray) -> Floats:
    return np.asarray(-np.log(chances[np.arange(len(answers)), answers + 1].clip(1e-12)))


def validate(model: Callable[[Votes, Votes], Floats], votes: Votes) -> tuple[float, float, float]:
    """Accuracy, macro-F1 and log loss, over all folds together."""
    pairs = list(folds(votes))
    chances = np.concatenate([model(*pair) for pair in pairs])
    answers = np.concatenate([later.preference for _earlier, later in pairs])
    return *score(answers, chances.argmax(1) - 1), float(surprises(chances, answers).mean())


def run(inputs: Inputs) -> Iterator[Row]:
    files = [inputs.elections.parents[1] / f"comfort/{name}.csv" for name in ("ashrae", "cozie")]
    sets = {f.stem: read_votes(f.read_bytes(), f.name).train for f in files if f.exists()}
    for name, votes in sets.items():
        theirs = validate(simple, votes)
        for label, model in (("every column", ours), ("temperature only", temperature_only)):
            units = ("accuracy", "macro-F1", "log loss")
            for own, peer, unit in zip(validate(model, votes), theirs, units, strict=True):
                yield Row(f"{name}, {label}", own, PEER, peer, unit)

    def loss(settings: Settings) -> float:
        return sum(validate(partial(ours, settings=settings), v)[2] for v in sets.values())

    if sets:
        chosen = Settings()
        rivals = {
            f"{field.name} × {factor}": loss(
                replace(chosen, **{field.name: getattr(chosen, field.name) * factor})
            )
            for field in fields(chosen)
            for factor in (0.5, 2)
        }
        rival = min(rivals, key=rivals.__getitem__)
        peer = f"the best of {len(rivals)} nearby: {rival}"
        yield Row("the settings, on both files", loss(chosen), peer, rivals[rival], "log loss")

    lot = np.random.default_rng(0)
    person, temperature = lot.integers(0, 2000, 200_000), lot.normal(23, 2, 200_000)
    felt = temperature - lot.normal(22.5, 1.5, 2000)[person] + lot.logistic(size=len(person))
    many = Votes(person, temperature, np.digitize(felt, [-2, 2]) - 1)
    everybody = many[np.unique(person, return_index=True)[1]]
    seconds = [timed(partial(model, many, everybody), repeats=1)[0] for model in (ours, simple)]
    yield Row("2,000 people, 200,000 votes", seconds[0], PEER, seconds[1])
