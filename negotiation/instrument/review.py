"""The last page's contents: the check's result, and what the answers will trade away."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from foundation.messages import InputError
from negotiation.instrument.answers import Answers
from negotiation.instrument.forecast import Forecast, forecast

LARGEST_TRIED = 15_000
"""Issues times all their levels. Beyond it, the page would take seconds."""


@dataclass(frozen=True)
class Review:
    answers: Answers
    rule: str
    foresees: bool = True
    """A study can leave the forecast out, so as not to sway the curves that it measures."""

    @cached_property
    def forecast(self) -> Forecast | None:
        """None where the domain is too large to try out, which must not trap anybody."""
        issues = self.answers.domain.issues
        if len(issues) * sum(len(issue.levels) for issue in issues) > LARGEST_TRIED:
            return None
        if not self.foresees:
            return None
        try:
            return forecast(self.answers.domain, self.answers.stated, self.rule)
        except InputError:
            return None

    @cached_property
    def contradictions(self) -> list[dict[str, Any]]:
        answers = self.answers
        return [
            {
                "chosen": answers.check.terms(pair, answers.chosen(pair)),
                "predicted": answers.check.terms(pair, pair.better(answers.scores)),
            }
            for pair in answers.contradictions
        ]

    @property
    def least(self) -> dict[str, str] | None:
        offer = self.answers.least.offer if self.answers.least else None
        return None if offer is None else self.answers.domain.named(offer)

    def issues(self) -> list[dict[str, Any]]:
        return [self._issue(place) for place in self.answers.curves]

    def _issue(self, place: int) -> dict[str, Any]:
        page = self.answers.curves[place]
        levels, values = page.issue.levels, page.numbers
        # The drawing is 300 wide and 100 high.
        line = [(round(300 * n / (len(values) - 1)), 100 - value) for n, value in enumerate(values)]
        row = {
            "place": place,
            "issue": page.issue,
            "points": self.answers.scores.weights[place],
            "values": list(zip(levels, values, strict=True)),
            "line": " ".join(f"{x},{y}" for x, y in line),
        }
        if not self.forecast or not self.forecast.deals:
            return row
        prospect = self.forecast.prospects[place]
        instead = prospect.usual_if_straight
        return row | {
            "usual": levels[prospect.usual],
            "dot": "{} {}".format(*line[prospect.usual]),
            "worst": levels[prospect.worst],
            "best": levels[prospect.best],
            "favourite": levels[prospect.favourite],
            "is_kept": values[prospect.usual] == max(values),
            "instead": None if instead is None else levels[instead],
        }
