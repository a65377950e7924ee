"""One office floor as a gymnasium environment. A step is an open hour."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from comfort.engine import planning
from comfort.engine.control import thermal
from comfort.engine.control.people import PARTS_END, Person, made_up
from comfort.engine.control.settings import SEASONS, Settings
from comfort.engine.control.tastes import Floats, Tastes
from comfort.engine.stored_heat import after_night
from foundation.messages import InputError, _

type Observation = dict[str, Floats]
type Indices = NDArray[np.intp]

WEEK = 5
ATTENDING, MOVING, ANSWERING = 0.85, 0.05, 0.8
AWAY = -1


@dataclass(frozen=True)
class Profiles:
    """All that a method knows before the first day."""

    wishes: Floats
    """By open hour and person."""
    usually_in: NDArray[np.bool_]
    """By open hour and person."""
    zone: Indices
    asks_a_week: Indices
    has_priority: NDArray[np.bool_]
    areas: Floats
    hours: Indices
    lowest: float
    highest: float

    @classmethod
    def of(cls, people: Sequence[Person], settings: Settings) -> "Profiles":
        hours = np.arange(settings.opens, settings.closes)
        parts = np.searchsorted(PARTS_END, hours, side="right")
        zone = np.arange(len(people)) % settings.zones
        return cls(
            wishes=np.array([person.temperatures for person in people], float).T[parts],
            usually_in=np.array([(p.arrives <= hours) & (hours < p.leaves) for p in people]).T,
            zone=zone,
            asks_a_week=np.array([person.asks_a_week for person in people]),
            has_priority=np.array([person.has_priority for person in people]),
            areas=thermal.AREA_EACH * np.bincount(zone, minlength=settings.zones).astype(float),
            hours=hours,
            lowest=settings.lowest,
            highest=settings.highest,
        )


@dataclass(frozen=True)
class Feedback:
    """The answers of those who were asked, were in, and replied."""

    people: Indices
    zones: Indices
    temperatures: Floats
    preferences: Indices


class OfficeFloor(gymnasium.Env[Observation, Floats]):
    """Each reset draws a new office: its people, their true tastes, and the weather.

    An action has a number for each zone, from −1 (the lowest safe set-point) to 1 (the highest).
    The reward is comfort less `price` times energy. `info["reward_vector"]` has the two apart:
    hours of comfort summed over people, and minus the kilowatt-hours. Nothing that is drawn
    depends on the actions, so two methods given one seed meet the very same office.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        people: Sequence[Person] | None = None,
        price: float = planning.USUAL_PRICE,
    ) -> None:
        self.settings = settings = settings or Settings()
        if people is not None and len(people) < settings.people:
            raise InputError(
                _("The office needs %(needed)s people, but only %(given)s were given."),
                needed=settings.people,
                given=len(people),
            )
        self.price, self._pool = price, people

        def box(low: float, high: float, size: int) -> spaces.Space[Any]:
            return spaces.Box(low, high, (size,), np.float64)

        self.action_space = box(-1, 1, settings.zones)
        observed: spaces.Space[Any] = spaces.Dict(
            {
                "people": box(0, settings.people, settings.zones),
                "temperature": box(-50, 70, settings.zones),
                "forecast": box(-50, 70, 24),
                "hour": box(0, 23, 1),
            }
        )
        self.observation_space = observed
        self.reward_space = spaces.Box(
            np.array([0, -np.inf]), np.array([settings.people, 0]), dtype=np.float64
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        random, settings = self.np_random, self.settings
        if self._pool is None:
            people = made_up(settings.people, random)
        else:
            people = [self._pool[n] for n in random.permutation(len(self._pool))[: settings.people]]
        self.profiles = profiles = Profiles.of(people, settings)
        season = settings.season if settings.season in SEASONS else random.choice(list(SEASONS))
        self._outside = thermal.weather(str(season), settings.days, random)
        self._sun = thermal.sunshine(settings.days, settings.zones, random)
        self._tastes = Tastes.behind(
            profiles.wishes, self._outside.mean(axis=1), settings.misjudging, random
        )
        daily = (settings.days, 1, settings.people)
        elsewhere = random.integers(settings.zones, size=daily)
        seats = np.where(random.random(daily) < MOVING, elsewhere, profiles.zone)
        self._seats = np.where(
            (random.random(daily) < ATTENDING) & profiles.usually_in, seats, AWAY
        )
        self._replies = random.random(self._seats.shape) < ANSWERING
        self._temperature = np.full(settings.zones, 21.0)
        self._steps = 0
        self._asks_left = profiles.asks_a_week.copy()
        self._answers: Feedback | None = None
        return self._observe(), {}

    def step(self, action: Floats) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        settings, areas = self.settings, self.profiles.areas
        day, slot = divmod(self._steps, len(self.profiles.hours))
        if day == settings.days:
            raise gymnasium.error.ResetNeeded("The last day is over.")
        if np.shape(action) != (settings.zones,) or not np.isfinite(action).all():
            raise ValueError(f"An action is {settings.zones} finite numbers, one for each zone.")
        if slot == 0 and day % WEEK == 0:
            self._asks_left = self.profiles.asks_a_week.copy()
        set_points = np.interp(action, (-1, 1), (settings.lowest, settings.highest))
        hour, seats = settings.opens + slot, self._seats[day, slot]
        gains = thermal.MACHINES + self._sun[day, hour]
        gains += thermal.BODY_HEAT * self._headcount(seats) / areas
        # The plant starts early enough to meet the first set-point, and that energy is counted.
        most_power = thermal.MOST_POWER if slot or len(self.profiles.hours) == 24 else np.inf
        reached, watt_hours = thermal.open_hour(
            self._temperature, set_points, self._outside[day, hour], gains, most_power
        )
        felt, present = reached[seats], seats != AWAY
        comfort = self._tastes.comfort(day, slot, felt) * present
        willing = np.flatnonzero(present & self._replies[day, slot])
        answers = self._tastes.answers(day, slot, felt)
        self._answers = Feedback(willing, seats[willing], felt[willing], answers[willing])

        self._steps += 1
        self._temperature = reached
        if hour + 1 == settings.closes:
            closed = np.delete(self._outside[day], self.profiles.hours)
            if len(closed):
                self._temperature = after_night(reached, closed.mean(), len(closed))
        used = watt_hours * areas / 1000
        vector = np.array([comfort.sum(), -used.sum()])
        info = {"reward_vector": vector, "comfort": comfort, "present": present}
        info |= {"kilowatt_hours": used, "set_points": set_points, "reached": reached}
        is_over = self._steps == settings.days * len(self.profiles.hours)
        return self._observe(), float(vector @ (1, self.price)), False, is_over, info

    def ask(self, people: ArrayLike) -> Feedback:
        """Ask these people about the hour just gone, once. Nobody is asked past their limit.

        A question uses up one of a person's asks even if they are away or do not reply.
        """
        if self._answers is None:
            raise RuntimeError("People can be asked once after each step.")
        asked = np.zeros(self.settings.people, bool)
        asked[np.asarray(people, np.intp)] = True
        asked &= self._asks_left > 0
        self._asks_left -= asked
        known, self._answers = self._answers, None
        kept = asked[known.people]
        return Feedback(
            known.people[kept], known.zones[kept], known.temperatures[kept], known.preferences[kept]
        )

    def action_for(self, set_points: Floats) -> Floats:
        """The action that asks for these temperatures, or for the nearest safe ones."""
        return np.interp(set_points, (self.settings.lowest, self.settings.highest), (-1, 1))

    def _headcount(self, seats: Indices) -> Floats:
        return np.bincount(seats[seats != AWAY], minlength=self.settings.zones).astype(float)

    def _observe(self) -> Observation:
        day, slot = divmod(self._steps, len(self.profiles.hours))
        day = min(day, self.settings.days - 1)
        return {
            "people": self._headcount(self._seats[day, slot]),
            "temperature": self._temperature.copy(),
            "forecast": self._outside[day].copy(),
            "hour": np.array([self.settings.opens + slot], float),
        }


gymnasium.register("cmas/OfficeFloor-v0", entry_point=f"{__name__}:OfficeFloor")
