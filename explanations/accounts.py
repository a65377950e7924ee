"""One option's reason, or one ballot's story, arranged for a reader."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext

from elections.models import Contest, Kind, Option
from explanations.engine.votes.my_ballot import Contribution, follow_ballot
from explanations.models import OptionReason
from explanations.pictures import pictures_of, rounds, shares
from explanations.pictures.drawing import Picture, Table
from explanations.queries import Explained

# Each takes a stored reason to be read, so a ballot that ticks everything links to the rest.
MOST_SENTENCES = 25


@dataclass(frozen=True)
class OptionAccount:
    explained: Explained
    key: str
    row: OptionReason | None
    """None until the reasons are stored. The verdict and the totals need none."""

    @property
    def option(self) -> Option:
        return self.explained.options[self.key]

    @property
    def won(self) -> bool:
        return self.key in self.explained.winners

    @property
    def url(self) -> str:
        return self.explained.option_url(self.key)

    @property
    def tally(self) -> str:
        return self.explained.facts.tally(self.explained.scores[self.key])

    @cached_property
    def sentence(self) -> str:
        return self.explained.narrator.sentence(self.row.reason) if self.row else ""

    @property
    def notes(self) -> list[str]:
        return self.explained.narrator.notes(self.row.reason) if self.row else []

    @cached_property
    def pictures(self) -> list[Picture]:
        return pictures_of(self.explained.facts, self.row.reason) if self.row else []

    @cached_property
    def what_if(self) -> list[str] | None:
        if not self.row or not (figures := self.row.what_if):
            return None
        sentences = self.explained.narrator.what_if(self.row.reason, figures)
        if "concentrating" in figures.unfinished:
            sentences.append(
                gettext(
                    "It took too long to work out what would have happened if its voters had "
                    "chosen nothing else."
                )
            )
        return sentences

    @cached_property
    def rounds(self) -> Table | None:
        if not self.row or not self.row.reason.rounds:
            return None
        return rounds.arithmetic(self.explained.facts, self.row.reason)

    @property
    def figures(self) -> list[tuple[str, str]]:
        assert self.row
        facts, reason = self.explained.facts, self.row.reason
        setting, voice = facts.setting, facts.voice
        figures = [
            (gettext("Voters in all"), voice.number(setting.voters)),
            (gettext("Voters who chose it"), voice.number(reason.votes)),
            (gettext("Of those, with another choice that won"), voice.number(reason.served)),
            (gettext("Options with more support"), voice.number(reason.ahead)),
        ]
        if setting.has_points:
            figures.append((gettext("Points"), voice.number(reason.score)))
        if not facts.for_seats:
            figures.append((gettext("Cost"), facts.cost(self.key)))
            figures.append((gettext("Budget"), voice.money(setting.budget)))
        if (share := setting.count.share) and not facts.for_seats:
            figures.append((gettext("Budget divided by voters"), facts.amount(setting.even_share)))
            figures.append((gettext("Share used in the count"), facts.amount(share)))
        if not reason.won and (best := reason.best_round):
            nearest = rounds.nearness(facts, reason, best)
            figures.append((gettext("Effective support at its best"), nearest))
        return figures


def accounts_of(explained: Explained, keys: Iterable[str]) -> list[OptionAccount]:
    wanted = list(keys)
    rows = explained.reasons(wanted[:MOST_SENTENCES])
    return [OptionAccount(explained, key, rows.get(key)) for key in wanted]


def other_parts(
    explained: Explained, marks: Mapping[str, Mapping[str, int]]
) -> list[tuple[Contest, str]]:
    """The other contests that a ballot voted in, each with its answer if it is a motion."""
    others = explained.election.contests.exclude(pk=explained.contest.pk)
    return [
        (contest, next(iter(given)) if contest.is_motion else "")
        for contest in others
        if (given := marks.get(str(contest.pk)))
    ]


class BallotAccount:
    def __init__(self, explained: Explained, marks: Mapping[str, int]) -> None:
        self.explained, self.facts = explained, explained.facts
        self.marks = marks
        self.story = follow_ballot(explained.setting, marks)
        self.chosen = len(self.story.winners) + len(self.story.losers)
        self.picture = shares.one_ballot(self.facts, self.story)
        lost = set(self.story.losers)
        self.losers = accounts_of(explained, (key for key in explained.losers if key in lost))
        self._stages = {step.option: step.stage for step in explained.count.steps}

    @property
    def winners(self) -> list[tuple[OptionAccount, str]]:
        return [
            (OptionAccount(self.explained, given.option, None), self._what_it_did(given))
            for given in self.story.winners
        ]

    @property
    def numbers(self) -> list[tuple[Option, int, int | None]]:
        """Each choice with its points and its rank, best first. Empty for a ballot of ticks."""
        contest, options = self.explained.contest, self.explained.options
        if not contest.takes_numbers:
            return []
        top = contest.most_for_one if contest.kind == Kind.RANKED else None
        best_first = sorted(self.marks.items(), key=lambda mark: -mark[1])
        return [(options[key], points, top and top + 1 - points) for key, points in best_first]

    @property
    def unspent(self) -> str:
        return self.facts.amount(self.story.unspent) if self.story.unspent else ""

    def _what_it_did(self, given: Contribution) -> str:
        facts = self.facts
        if given.kind == "leftover":
            if facts.for_seats:
                return gettext("Won a seat that was left over, which went by most votes.")
            return gettext("Paid for from the money left over at the end, not from your share.")
        if given.kind == "weight":
            if given.amount == 1:
                return gettext("Your vote counted in full.")
            return gettext("Your vote counted for %(part)s, as you already had a winner.") % {
                "part": given.amount
            }
        if given.kind == "vote":
            return gettext("Your vote counted towards this win.")
        if not given.amount:
            return gettext("Others paid for this: you had nothing left to give.")
        values = {"amount": facts.amount(given.amount)}
        if self._stages[given.option] == "phragmen":
            if facts.for_seats:
                return gettext("You gave the voting power that you had saved up.")
            return gettext("You paid %(amount)s from what you had saved up.") % values
        if facts.for_seats:
            return gettext("This used %(amount)s of your vote.") % values
        return gettext("You paid %(amount)s from your share.") % values
