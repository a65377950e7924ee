"""An ordinal model of each person's vote, shrunk towards everybody's.

A person's `warmth` is zero at their ideal temperature and rises with it in a straight line.
Their `ease` says how readily they answer "no change".
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comfort.engine.learning.solving import Term, chances_from, solve
from comfort.engine.learning.votes import Floats, Votes

USUAL_IDEAL = 22.5
USUAL_SLOPE = 0.45
USUAL_EASE = 1.2
"""What is assumed before anybody has voted."""
ROOM = "room"
LEAST_SLOPE = 0.05
"""A warmer room never makes a wish for warmth more likely, whatever a few votes suggest."""


@dataclass(frozen=True)
class Settings:
    """Standard deviations of the priors, in log odds; a slope's is per °C."""

    warmth: float = 0.85
    ease: float = 0.85
    slope: float = 0.1
    place_warmth: float = 0.25
    place_ease: float = 0.4
    place_slope: float = 0.15
    seat_warmth: float = 0.6
    seat_ease: float = 0.5
    """A seat is one person in one `room`, who may sit by its window or under its vent."""
    feature: float = 0.1
    feature_ease: float = 0.05
    own_feature: float = 0.4
    memory: float = 20
    """A vote counts half once its person has cast this many more."""


class Labels:
    """Numbers people or places. Anything unknown gets the one number after the last."""

    def __init__(self, *groups: ArrayLike) -> None:
        known = dict.fromkeys(x for group in groups for x in np.asarray(group).tolist() if x != "")
        self.numbers = {label: number for number, label in enumerate(known)}
        self.size = len(known) + 1

    def find(self, labels: ArrayLike) -> NDArray[np.intp]:
        given = np.asarray(labels)
        found = [self.numbers.get(label, self.size - 1) for label in given.ravel().tolist()]
        return np.array(found, np.intp).reshape(given.shape)


class Model:
    """Made by `fit`. Arguments broadcast as NumPy's do, and anybody unknown is a stranger."""

    def __init__(self, votes: Votes, anchors: Mapping[Any, float], settings: Settings) -> None:
        self._settings = settings
        self._people = Labels(votes.person, list(anchors))
        self._places = {name: Labels(column) for name, column in votes.places.items()}
        who, size = self._people.find(votes.person), self._people.size
        weight = votes.weight * 0.5 ** (later_votes(who) / settings.memory)

        self._has_anchor = np.zeros(size, bool)
        self._anchor = np.full(size, USUAL_IDEAL)
        stated = self._people.find(list(anchors))
        self._has_anchor[stated], self._anchor[stated] = True, list(anchors.values())
        # A person's line turns about the temperature that they have mostly voted at.
        self._pivot = self._anchor.copy()
        heard = np.bincount(who, weight, size)
        sums = np.bincount(who, weight * votes.temperature, size)
        np.divide(sums, heard, out=self._pivot, where=heard > 0)

        self._seats = Labels(self._seat(who, votes.places)) if ROOM in self._places else None
        self._scales = {
            name: (float(seen.mean()), float(seen.std()))
            for name, column in votes.features.items()
            if len(seen := column[np.isfinite(column)]) and seen.std() > 1e-9
        }
        terms = self._terms(who, votes.temperature, votes.features, votes.places)
        self._coefficients = solve(terms, votes.preference, weight)

    def chances(
        self,
        people: ArrayLike,
        temperatures: ArrayLike,
        features: Mapping[str, ArrayLike] | None = None,
        places: Mapping[str, ArrayLike] | None = None,
    ) -> Floats:
        """The chances of warmer, no change and cooler, along a new last axis."""
        ideal, slope, ease = self.tastes(people, features, places)
        return chances_from(slope * (np.asarray(temperatures, float) - ideal), ease)

    def predict(
        self,
        people: ArrayLike,
        temperatures: ArrayLike,
        features: Mapping[str, ArrayLike] | None = None,
        places: Mapping[str, ArrayLike] | None = None,
    ) -> NDArray[np.intp]:
        """The most probable vote."""
        likeliest: NDArray[np.intp] = self.chances(people, temperatures, features, places).argmax(
            -1
        )
        return likeliest - 1

    def ideal(self, people: ArrayLike) -> Any:
        """The °C at which "no change" is most likely: a float, or an array for several people."""
        return self.tastes(people)[0][()]

    def tastes(
        self,
        people: ArrayLike,
        features: Mapping[str, ArrayLike] | None = None,
        places: Mapping[str, ArrayLike] | None = None,
    ) -> tuple[Floats, Floats, Floats]:
        """The ideal temperature, the rise in warmth for each °C, and the ease."""
        who = self._people.find(people)
        pivot = self._pivot[who]
        warmth, ease = self._sums(who, pivot, features or {}, places or {})
        above, _ = self._sums(who, pivot + 1, features or {}, places or {})
        slope = np.maximum(above - warmth, LEAST_SLOPE)
        return np.asarray(pivot - warmth / slope), slope, ease

    def _sums(
        self,
        who: NDArray[np.intp],
        temperature: Floats,
        features: Mapping[str, ArrayLike],
        places: Mapping[str, ArrayLike],
    ) -> tuple[Floats, Floats]:
        sums = [np.zeros(who.shape), np.zeros(who.shape)]
        terms = self._terms(who, temperature, features, places)
        for term, coefficients in zip(terms, self._coefficients, strict=True):
            sums[term.is_ease] = sums[term.is_ease] + term.value * coefficients[term.index]
        return sums[0], sums[1]

    def _seat(self, who: NDArray[np.intp], places: Mapping[str, ArrayLike]) -> NDArray[np.intp]:
        rooms = self._places[ROOM]
        return who * rooms.size + rooms.find(places.get(ROOM, ""))

    def _terms(
        self,
        who: NDArray[np.intp],
        temperature: Floats,
        features: Mapping[str, ArrayLike],
        places: Mapping[str, ArrayLike],
    ) -> list[Term]:
        spreads, size = self._settings, self._people.size
        turn: Floats = temperature - self._pivot[who]
        terms = [
            # Other people's votes do not move a stated temperature: only one's own do.
            Term(1.0, np.where(self._has_anchor[who], 0.0, 1.0)),
            Term(0.15, np.asarray(temperature - self._anchor[who]), mean=USUAL_SLOPE),
            Term(0.5, mean=USUAL_EASE, is_ease=True),
            Term(spreads.warmth, 1.0, who, size),
            Term(spreads.slope, turn, who, size),
            Term(spreads.ease, 1.0, who, size, is_ease=True),
        ]
        for name, labels in self._places.items():
            where = labels.find(places.get(name, ""))
            known = np.asarray(where < labels.size - 1, np.float64)
            terms += [
                Term(spreads.place_warmth, known, where, labels.size),
                Term(spreads.place_slope, known * turn, where, labels.size),
                Term(spreads.place_ease, known, where, labels.size, is_ease=True),
            ]
        if self._seats:
            seat = self._seats.find(self._seat(who, places))
            terms += [
                Term(spreads.seat_warmth, 1.0, seat, self._seats.size),
                Term(spreads.seat_ease, 1.0, seat, self._seats.size, is_ease=True),
            ]
        for name, (mean, deviation) in self._scales.items():
            standard = (np.asarray(features.get(name, np.nan), float) - mean) / deviation
            value = np.nan_to_num(standard).clip(-3, 3)
            terms += [
                Term(spreads.feature, value),
                Term(spreads.feature_ease, value, is_ease=True),
                Term(spreads.own_feature, value, who, size),
            ]
        return terms


def later_votes(who: NDArray[Any]) -> NDArray[np.intp]:
    """For each vote, how many its person cast afterwards."""
    order = np.argsort(who, kind="stable")
    later = np.empty(len(who), np.intp)
    later[order] = np.searchsorted(who[order], who[order], "right") - 1 - np.arange(len(who))
    return later


def fit(
    votes: Votes, anchors: Mapping[Any, float] | None = None, settings: Settings | None = None
) -> Model:
    """Learn from `votes`. `anchors` maps people to the °C that they say they like.

    Until somebody votes, their ideal is exactly their anchor or, without one, a stranger's.
    """
    stated = {who: value for who, value in (anchors or {}).items() if np.isfinite(value)}
    return Model(votes, stated, settings or Settings())
