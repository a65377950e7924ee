"""Explaining an election from Python: what `cmas explain` does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from elections.engine.counting import count
from elections.engine.deadline import DEFAULT_TIME_LIMIT
from elections.engine.method import Method
from elections.engine.profile import Profile
from explanations.engine.voice import Voice
from explanations.engine.votes.facts import Reason, Setting
from explanations.engine.votes.reasons import find_reasons
from explanations.engine.votes.what_if import FIGURES, Figure, WhatIf, for_each
from explanations.engine.votes.wording import Narrator
from foundation.messages import InputError, _


@dataclass(frozen=True)
class Explanation:
    reason: Reason
    what_if: WhatIf
    text: str
    notes: list[str]
    would_have_won: list[str]


class Explainer:
    """Counts once, and reads every option's reason from that count."""

    def __init__(
        self,
        profile: Profile,
        method: Method,
        currency: str = "",
        time_limit: float = DEFAULT_TIME_LIMIT,
    ) -> None:
        self.profile, self.time_limit = profile, time_limit
        self.count = count(profile, method, time_limit)
        self.reasons = find_reasons(profile, self.count, time_limit)
        self.narrator = Narrator(Setting.of(profile, self.count), Voice(currency))
        self.losers = [reason.id for reason in self.reasons.values() if not reason.won]

    def why(self, option_id: str) -> str:
        return self.narrator.text(self._reason(option_id))

    def why_rather_than(self, option_id: str, other_id: str) -> str:
        return " ".join(self.narrator.contrast(self._reason(option_id), self._reason(other_id)))

    def why_not(
        self, option_ids: Sequence[str], figures: Sequence[Figure] = FIGURES
    ) -> Iterator[Explanation]:
        """With what it would have taken, which needs dozens of recounts for each loser."""
        for option_id in option_ids:
            if self._reason(option_id).won:
                raise InputError(_("“%(id)s” did not lose: it is a winner."), id=option_id)
        narrator, method = self.narrator, self.count.method
        for what_if in for_each(self.profile, method, option_ids, self.time_limit, figures):
            reason = self.reasons[what_if.id]
            yield Explanation(
                reason,
                what_if,
                narrator.text(reason),
                narrator.notes(reason),
                narrator.what_if(reason, what_if),
            )

    def _reason(self, option_id: str) -> Reason:
        if option_id not in self.reasons:
            raise InputError(_("There is no option with the id “%(id)s”."), id=option_id)
        return self.reasons[option_id]
