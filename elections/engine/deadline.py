"""A count either finishes and is right, or says that it ran out of time."""

import time

from foundation.messages import InputError, _

DEFAULT_TIME_LIMIT = 120.0


class OutOfTime(InputError):
    """Carries no result: the best so far of an exact count is not an answer."""


class Deadline:
    def __init__(self, seconds: float = DEFAULT_TIME_LIMIT) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if self.remaining() < 0:
            raise self.passed()

    def passed(self) -> OutOfTime:
        return OutOfTime(
            _(
                "The exact count did not finish within %(seconds)g seconds, so there is no "
                "result. Allow more time, or use a rule that picks winners one at a time."
            ),
            seconds=self.seconds,
        )
