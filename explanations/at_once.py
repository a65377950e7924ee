"""Explaining a small result that is not stored, while its reader waits."""

from collections.abc import Iterable

from elections.engine.profile import Profile
from elections.models import Result
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.what_if import what_it_would_take
from explanations.models import OptionReason
from explanations.queries import Explained


class ExplainedAtOnce(Explained):
    """`found` keeps what has been worked out, and can be shared by readers of the same count."""

    def __init__(
        self, result: Result, profile: Profile, found: dict[str, OptionReason], seconds: float
    ) -> None:
        super().__init__(result)
        self._profile, self._found, self._seconds = profile, found, seconds

    def reasons(self, keys: Iterable[str]) -> dict[str, OptionReason]:
        from explanations.engine.votes.reasons import find_reasons  # numba

        if not self._found:
            reasons = find_reasons(self._profile, self.count, self._seconds)
            self._found.update({key: _row(reason) for key, reason in reasons.items()})
        return {key: self._found[key] for key in keys}

    def search_what_if(self, key: str) -> None:
        """Dozens of recounts, so only for the losers that will be shown."""
        row = self.reasons([key])[key]
        if row.what_if is None and not row.won:
            row.what_if = what_it_would_take(self._profile, self.count.method, key, self._seconds)

    def option_url(self, key: str) -> str:
        return ""


def _row(reason: Reason) -> OptionReason:
    row = OptionReason(key=reason.id, won=reason.won)
    row.reason = reason
    return row
