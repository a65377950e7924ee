"""How near an option came in each round."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext

from explanations.engine.voice import Amount, rounded
from explanations.engine.votes.facts import Reason, Round
from explanations.pictures.drawing import Bar, Picture, Piece, Table
from explanations.pictures.facts import Facts

MOST_DRAWN = 8


def savings(facts: Facts, reason: Reason) -> Picture:
    title = gettext("What the voters had saved up")
    if facts.for_seats:
        how = gettext(
            "All voters save up voting power at the same speed, and spend it when someone they "
            "chose wins. A seat goes to the first candidate whose voters reach the line."
        )
        line = gettext("Enough for a seat")
    else:
        how = gettext(
            "All voters save up at the same speed, and spend their savings when a project they "
            "chose wins. Each round goes to the first project whose voters reach its cost."
        )
        line = gettext("What it costs: %(cost)s") % {"cost": facts.cost(reason.id)}
    turns = [(n, turn) for n, turn in _numbered(reason) if turn.stage == "phragmen"]

    def shown(turn: Round) -> str:
        return nearness(facts, reason, turn) if facts.for_seats else _behind(facts, turn)

    rows = [(round_name(facts, reason, n, turn), shown(turn)) for n, turn in turns]
    table = Table([gettext("Round"), gettext("Saved up")], rows)
    return Picture(title, _with_count(how, turns), _bars(facts, reason, turns, shown), table, line)


def weights(facts: Facts, reason: Reason) -> Picture:
    how = gettext(
        "A vote counts in full at first, for a half once the voter has one winner, for a third "
        "once they have two, and so on. Each seat goes to whoever has the most."
    )
    turns = _numbered(reason)

    def shown(turn: Round) -> str:
        values = {"had": _behind(facts, turn), "needed": _amount(facts, turn, turn.needed, up=True)}
        is_own = turn.winner == reason.id
        return values["had"] if is_own else gettext("%(had)s against %(needed)s") % values

    rows = [(round_name(facts, reason, n, turn), shown(turn)) for n, turn in turns]
    return Picture(
        gettext("What the votes counted for, seat by seat"),
        _with_count(how, turns),
        _bars(facts, reason, turns, shown),
        Table([gettext("Round"), gettext("Counted for")], rows),
        gettext("What the winner of that round had"),
    )


def arithmetic(facts: Facts, reason: Reason) -> Table:
    """Every round, in figures."""
    by_weight = any(turn.stage == "seq-pav" for turn in reason.rounds)
    headings = [
        gettext("Round"),
        gettext("Its votes counted for") if by_weight else gettext("Its voters had"),
        gettext("Lost by this round") if by_weight else gettext("They gave the winner"),
        gettext("Effective support"),
    ]
    rows = [
        (
            round_name(facts, reason, number, turn),
            _behind(facts, turn),
            _amount(facts, turn, turn.paid),
            nearness(facts, reason, turn),
        )
        for number, turn in _numbered(reason)
    ]
    return Table(headings, rows)


def round_name(facts: Facts, reason: Reason, number: int, turn: Round) -> str:
    values = {"number": number, "name": facts.name(turn.winner)}
    if turn.winner == reason.id:
        return gettext("Round %(number)s: this option won") % values
    if turn.winner:
        return gettext("Round %(number)s: %(name)s won") % values
    if turn.stage == "shares":
        return gettext("When the shares could pay for nothing more")
    return gettext("When the count ended")


def nearness(facts: Facts, reason: Reason, turn: Round) -> str:
    # A float that stands for exactly 100% may be a hair under it.
    return facts.voice.part(1 if turn.winner == reason.id else round(turn.nearness, 11))


def _numbered(reason: Reason) -> list[tuple[int, Round]]:
    number, turns = 0, []
    for turn in reason.rounds:
        number += turn.winner is not None
        turns.append((number, turn))
    return turns


def _behind(facts: Facts, turn: Round) -> str:
    return _amount(facts, turn, turn.behind)


def _amount(facts: Facts, turn: Round, amount: Amount, *, up: bool = False) -> str:
    amount = max(round(float(amount), 10), 0.0)  # Without the dust that floats leave.
    if turn.stage == "seq-pav":
        return facts.voice.number(rounded(amount, up=up))
    return facts.amount(amount, up=up)


def _bars(
    facts: Facts, reason: Reason, turns: Sequence[tuple[int, Round]], shown: Callable[[Round], str]
) -> list[Bar]:
    """Of many rounds: the nearest, the first, the last, and some evenly between."""
    last = len(turns) - 1
    best = last if reason.won else max(range(last, -1, -1), key=lambda n: turns[n][1].nearness)
    spread = {round(last * n / (MOST_DRAWN - 2)) for n in range(MOST_DRAWN - 1)}
    drawn = range(len(turns)) if len(turns) <= MOST_DRAWN else sorted(spread | {best})
    bars = []
    for index in drawn:
        (number, turn), is_best = turns[index], index == best
        note = gettext("Its closest round") if is_best and not reason.won else ""
        pieces = [Piece(turn.behind, "own" if is_best else "spent")]
        name = round_name(facts, reason, number, turn)
        bars.append(Bar(name, shown(turn), pieces, turn.needed, is_best, note))
    return bars


def _with_count(how: str, turns: Sequence[object]) -> str:
    if len(turns) <= MOST_DRAWN:
        return how
    return how + " " + gettext("The picture shows some of the rounds. The table has them all.")
