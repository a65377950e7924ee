"""Lists of voters, as people save them."""

from elections.engine.rolls.dates import UnclearDatesError
from elections.engine.rolls.reading import MAX_PEOPLE, Person, Roll, read_roll

__all__ = ["MAX_PEOPLE", "Person", "Roll", "UnclearDatesError", "read_roll"]
