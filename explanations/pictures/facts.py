from collections.abc import Mapping
from dataclasses import dataclass

from explanations.engine.votes.wording.terms import Terms


@dataclass(frozen=True)
class Facts(Terms):
    """The terms of a sentence, and every option's totals, which a picture sets side by side."""

    votes: Mapping[str, int]
    scores: Mapping[str, int]

    def label(self, key: str) -> str:
        return self.setting.options[key].label
