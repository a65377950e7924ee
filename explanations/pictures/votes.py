"""Pictures that count voters."""

from collections.abc import Iterable

from django.utils.translation import gettext

from explanations.engine.votes.facts import Reason, Swap
from explanations.pictures.drawing import Bar, Picture, Table, Tone, simple_bar, table_of
from explanations.pictures.facts import Facts

MOST_DRAWN = 6


def among_the_winners(facts: Facts, reason: Reason) -> Picture:
    bars, table = _beside_winners(facts, reason, line=None)
    return Picture(gettext("Its support beside that of the winners"), "", bars, table)


def last_seat(facts: Facts, reason: Reason) -> Picture:
    least = min(facts.scores[key] for key in facts.setting.count.winners)
    bars, table = _beside_winners(facts, reason, least)
    line = gettext("The last seat: %(tally)s") % {"tally": facts.tally(least)}
    how = gettext("The seats go to the longest bars.")
    return Picture(gettext("The race for the last seat"), how, bars, table, line)


def swap(facts: Facts, reason: Reason, change: Swap) -> Picture:
    values = {"joining": facts.names(change.joining), "leaving": facts.names(change.leaving)}
    how = gettext("The best change would bring in %(joining)s in place of %(leaving)s.") % values
    gaining, losing = change.voters_gaining, change.voters_losing
    if facts.setting.method.rule == "cc":
        gain, loss = gettext("Would get their first winner"), gettext("Would be left with none")
    else:
        gain, loss = gettext("Would have more winners"), gettext("Would have fewer winners")
        if change.score_lost and gaining >= losing:
            how += " " + gettext(
                "Those who would lose have fewer winners to spare, so their loss counts for more."
            )
    bars = [
        simple_bar(gain, gaining, facts.voice.voters(gaining), "won"),
        simple_bar(loss, losing, facts.voice.voters(losing), "spent"),
    ]
    title = (
        gettext("If this candidate were replaced")
        if reason.won
        else gettext("If this candidate were given a seat")
    )
    return Picture(title, how, bars, table_of(bars, gettext("Who"), gettext("Voters")))


def overlap(facts: Facts, loser: Reason, winner: str) -> Picture | None:
    """The winners that a loser's voters also chose. None if it had no voters."""
    if not loser.votes:
        return None
    voice, both = facts.voice, loser.overlap
    winners = sorted(facts.setting.count.winners, key=lambda key: -both.get(key, 0))
    shared = [key for key in winners if key in both or key == winner]

    def bar(label: str, voters: int, tone: Tone) -> Bar:
        return simple_bar(label, voters, voice.voters(voters), tone, loser.votes)

    def also(keys: Iterable[str]) -> list[Bar]:
        return [
            bar(facts.label(key), both.get(key, 0), "own" if key == winner else "spent")
            for key in keys
        ]

    any_winner = bar(gettext("At least one winner"), loser.served, "won")
    drawn = [key for place, key in enumerate(shared) if place < MOST_DRAWN or key == winner]
    values = facts.of(loser)
    return Picture(
        gettext("The winners that its voters also chose"),
        gettext("%(voters)s chose %(name)s. This is how many of them also chose a winner.")
        % values,
        [any_winner, *also(drawn)],
        table_of([any_winner, *also(shared)], gettext("Also chose"), gettext("Voters")),
        gettext("All %(voters)s") % values,
    )


def _beside_winners(facts: Facts, reason: Reason, line: int | None) -> tuple[list[Bar], Table]:
    winners, scores = facts.setting.count.winners, facts.scores
    keys = sorted(dict.fromkeys([*winners, reason.id]), key=lambda key: -scores[key])
    bars = {
        key: simple_bar(
            facts.label(key),
            scores[key],
            facts.tally(scores[key]),
            "own" if key == reason.id else "won",
            line,
            gettext("Won") if key in winners else gettext("Did not win"),
        )
        for key in keys
    }
    drawn = [bars[key] for key in keys if key == reason.id or key in keys[-MOST_DRAWN:]]
    rows = [(bar.label, bar.shown, bar.note) for bar in bars.values()]
    return drawn, Table([gettext("Option"), gettext("Support"), gettext("Result")], rows)
