"""Reasons in plain words. Every sentence is a translatable template, filled from the facts."""

from dataclasses import dataclass

from explanations.engine.voice import Voice
from explanations.engine.votes.facts import Reason, Setting
from explanations.engine.votes.what_if import WhatIf
from explanations.engine.votes.wording import contrasts, counterfactuals, notes, sentences
from explanations.engine.votes.wording.terms import Terms


@dataclass(frozen=True)
class Narrator:
    setting: Setting
    voice: Voice

    @property
    def terms(self) -> Terms:
        return Terms(self.setting, self.voice)

    def sentence(self, reason: Reason) -> str:
        """Why it won or lost, for use under its name."""
        return sentences.why(self.terms, reason)

    def notes(self, reason: Reason) -> list[str]:
        """What a reader who wants more than the one sentence should hear next."""
        return list(notes.about(self.terms, reason))

    def background(self) -> list[str]:
        """What holds for every option of this count, such as the size of a share."""
        return list(notes.background(self.terms))

    def text(self, reason: Reason) -> str:
        """The verdict and its reason, standing alone."""
        return f"{sentences.verdict(self.terms, reason)} {self.sentence(reason)}"

    def contrast(self, one: Reason, other: Reason) -> list[str]:
        """Why this one and not that, for any two. The first sentence is the answer."""
        return list(contrasts.between(self.terms, one, other))

    def what_if(self, reason: Reason, figures: WhatIf) -> list[str]:
        """One sentence for each change that was tried."""
        return list(counterfactuals.about(self.terms, reason, figures))
