"""The recurring pieces of sentences about one election."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from explanations.engine.voice import Amount, Voice, rounded
from explanations.engine.votes.facts import Reason, Setting


@dataclass(frozen=True)
class Values:
    """Fills a template. A value is formatted only if the sentence uses it, as that is slow."""

    values: Mapping[str, str | Callable[[], str]]

    def __getitem__(self, name: str) -> str:
        value = self.values[name]
        return value if isinstance(value, str) else value()

    def __or__(self, more: Mapping[str, str]) -> "Values":
        return Values({**self.values, **more})


@dataclass(frozen=True)
class Terms:
    setting: Setting
    voice: Voice

    @property
    def for_seats(self) -> bool:
        return self.setting.method.for_seats

    def name(self, option_id: str | None) -> str:
        return self.voice.quoted(self.setting.options[option_id].label) if option_id else ""

    def names(self, option_ids: Iterable[str]) -> str:
        return self.voice.listing([self.name(option_id) for option_id in option_ids])

    def tally(self, number: int) -> str:
        """Votes, or points where ballots carry them."""
        return self.voice.points(number) if self.setting.has_points else self.voice.votes(number)

    def amount(self, amount: Amount, *, up: bool = False, apart_from: Amount | None = None) -> str:
        """Money; or, for seats, the number of whole votes that it stands for."""
        if not self.for_seats:
            return self.voice.money(rounded(amount, up=up, apart_from=apart_from))
        share = self.setting.count.share or self.setting.even_share
        other = None if apart_from is None else rounded(apart_from / share, up=True)
        return self.voice.number(rounded(amount / share, up=up, apart_from=other))

    def cost(self, option_id: str) -> str:
        cost = self.setting.cost(option_id)
        return self.amount(cost, up=True) if self.for_seats else self.voice.money(cost)

    def of(self, reason: Reason) -> Values:
        """The values that any sentence about this option may use."""
        voice, setting = self.voice, self.setting
        cost, share = setting.cost(reason.id), setting.count.share or Fraction(0)
        return Values(
            {
                "name": lambda: self.name(reason.id),
                "rival": lambda: self.name(reason.rival),
                "category": lambda: voice.quoted(setting.named(reason.category or "")),
                "votes": lambda: voice.votes(reason.votes),
                "voters": lambda: voice.voters(reason.votes),
                "served": lambda: voice.number(reason.served),
                "tally": lambda: self.tally(reason.score),
                "threshold": lambda: self.tally(setting.method.threshold),
                "cost": lambda: self.cost(reason.id),
                "budget": lambda: voice.money(setting.budget),
                "room": lambda: voice.money(reason.room or Fraction(0)),
                "start": lambda: self.amount(reason.votes * share, apart_from=cost),
                "held": lambda: self.amount(reason.held or Fraction(0), apart_from=cost),
            }
        )
