"""What the text typed so far amounts to: which pages there are, and the preferences stated."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from negotiation.engine.scenario import Domain, Outcome, Preferences
from negotiation.instrument import forms
from negotiation.instrument.checking import Pair, pairs_to_ask

WIDEST_MARGIN = Fraction(1, 20_000)
"""Too small to show in points out of 100, or to sway the mediator."""


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def just_below(stated: Preferences, offer: Outcome) -> Fraction:
    """A reservation that this offer beats, and that no worse offer reaches."""
    grid = math.lcm(*(worth.denominator for levels in stated.worth for worth in levels))
    return max(Fraction(0), stated.utility(offer) - min(WIDEST_MARGIN, Fraction(1, 2 * grid)))


@dataclass(frozen=True)
class Answers:
    """`scores`, `stated` and what follows from them need the pages before them to be right."""

    domain: Domain
    typed: Mapping[str, str]
    seed: int
    ask_least: bool
    checks: int

    @cached_property
    def points(self) -> forms.PointsPage | None:
        return forms.PointsPage(self.typed, self.domain) if len(self.domain.issues) > 1 else None

    @cached_property
    def curves(self) -> dict[int, forms.CurvePage]:
        issues = enumerate(self.domain.issues)
        return {n: forms.CurvePage(self.typed, n, i) for n, i in issues if len(i.levels) > 1}

    @cached_property
    def least(self) -> forms.LeastPage | None:
        return forms.LeastPage(self.typed, self.domain) if self.ask_least else None

    @cached_property
    def _stating_pages(self) -> dict[str, forms.Page]:
        curves = {f"curve-{place}": page for place, page in self.curves.items()}
        pages = {"points": self.points, **curves, "least": self.least}
        return {name: page for name, page in pages.items() if page is not None}

    @cached_property
    def names(self) -> list[str]:
        is_stated = all(page.is_valid() for page in self._stating_pages.values())
        has_check = bool(self.pairs if is_stated else self.checks)
        return [*self._stating_pages, *["check"] * has_check, "review"]

    @cached_property
    def open_pages(self) -> dict[str, forms.Page]:
        """Every page up to the first that still needs something."""
        pages: dict[str, forms.Page] = {}
        for name in self.names:
            if name == "check":
                pages[name] = self.check
            elif name == "review":
                pages[name] = forms.ReviewPage(self.typed, self.fingerprint)
            else:
                pages[name] = self._stating_pages[name]
            if not pages[name].is_valid():
                break
        return pages

    @cached_property
    def scores(self) -> Preferences:
        weights = self.points.numbers if self.points else [forms.POINTS]
        places = range(len(self.domain.issues))
        curves = (self.curves[n].numbers if n in self.curves else [forms.TOP] for n in places)
        return Preferences(
            tuple(map(Fraction, weights)),
            tuple(tuple(Fraction(value, forms.TOP) for value in curve) for curve in curves),
        )

    @cached_property
    def stated(self) -> Preferences:
        if self.least is None or self.least.offer is None:
            return self.scores
        return replace(self.scores, reservation=just_below(self.scores, self.least.offer))

    @property
    def fingerprint(self) -> str:
        return digest(self.stated.to_json())

    @cached_property
    def pairs(self) -> list[Pair]:
        return pairs_to_ask(self.domain, self.scores, self.seed, self.checks)

    @cached_property
    def check(self) -> forms.CheckPage:
        return forms.CheckPage(self.typed, self.domain, self.pairs)

    def chosen(self, pair: Pair) -> str:
        return self.typed[forms.check_field(pair)]

    @property
    def contradictions(self) -> list[Pair]:
        return [pair for pair in self.pairs if self.chosen(pair) != pair.better(self.scores)]

    @property
    def consistency(self) -> float | None:
        if "review" not in self.open_pages or not self.pairs:
            return None
        return 1 - len(self.contradictions) / len(self.pairs)
