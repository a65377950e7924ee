"""A simulated office floor, ways to set its temperatures, and a comparison of them.

`environment.OfficeFloor` is the gymnasium environment and `comparing.compare` the comparison.
"""

from comfort.engine.control.people import Person

__all__ = ["Person"]
