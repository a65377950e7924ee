"""A count, laid out for a person at a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rich import box
from rich.table import Column, Table

from elections.cli.report import Report
from elections.engine.money import to_decimal
from elections.engine.rules import BUDGET_RULES, FURTHER_RULES, SEAT_RULES
from foundation.terminal import plain_console, printable

TIE_BREAKS = {"cost": "its cost", "votes": "having more votes", "lot": "lot"}


def print_report(report: Report, *, steps: bool) -> None:
    console = plain_console()
    profile, result = report.file.profile, report.count
    console.print(printable(report.file.title or report.path.name), style="bold")
    console.print(f"{profile.voters:,} voters, {len(profile.options):,} options. {_rule(report)}")
    console.print(_steps(report) if steps else _winners(report))
    if result.method.budget is None:
        console.print(f"{len(result.winners)} of {result.method.seats} seats filled.")
    else:
        spent, budget = _money(result.cost), _money(result.method.budget)
        total = f"{len(result.winners)} funded, for {spent} of {budget} {report.file.currency}"
        console.print(printable(total).strip() + ".")
    for line in (*_ties(report), *_checks(report), *report.notes):
        console.print(printable(line))
    console.print()


def _money(amount: Fraction) -> str:
    return f"{to_decimal(amount):,f}"


def _rule(report: Report) -> str:
    method = report.count.method
    rules = SEAT_RULES | FURTHER_RULES if method.for_seats else BUDGET_RULES
    details = [method.rule]
    if method.rule == "mes":
        details.append(f"completion {method.completion_used}")
    flags = {
        "early stop": method.stop_early,
        "comparison with greedy": method.comparison,
        "stopping at the first misfit": not method.skip_misfits,
        f"threshold {method.threshold:,}": method.threshold,
        "category limits": method.category_limits,
        "exclusive groups": method.exclusive,
    }
    details += [name for name, used in flags.items() if used]
    return f"{rules[method.rule].title} ({', '.join(details)})."


def text_table(headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int) -> Table:
    columns = (
        Column(heading, justify="left" if i < text_columns else "right", overflow="fold")
        for i, heading in enumerate(headings)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(printable, row[: len(headings)]))
    return table


def _winners(report: Report) -> Table:
    profile = report.file.profile
    headings = ["Id", "Winner", "Points" if profile.has_points else "Votes", "Cost"]
    positions = [profile.positions[winner] for winner in report.count.winners]
    rows = (
        (option.id, option.name, f"{score:,}", _money(option.cost))
        for option, score in ((profile.options[c], profile.scores[c]) for c in positions)
    )
    return text_table(headings[:3] if report.count.method.for_seats else headings, rows, 2)


def _steps(report: Report) -> Table:
    rows = (
        (
            step.stage,
            step.option,
            step.outcome,
            ", ".join(step.tied),
            "" if step.value is None else f"{float(step.value):,.10g}",
            _money(step.left),
        )
        for step in report.count.steps
    )
    return text_table(["Stage", "Id", "Outcome", "Level with", "Value", "Left"], rows, 4)


def _ties(report: Report) -> Iterator[str]:
    result = report.count
    for step in result.deciding_ties:
        assert step.tie_break
        yield (
            f"Tie: {step.option} was level with {', '.join(step.tied)}, "
            f"and went first by {TIE_BREAKS[step.tie_break]}."
        )
    if result.tied_committees and report.committees is None:
        yield f"Tie: {', '.join(result.tied_committees[0])} is just as good (see --all-ties)."
    if result.tie:
        yield f"A lot was drawn, with seed {result.method.ties.seed}; another may change who wins."
    if report.committees is not None:
        yield f"Sets that win under some tie order: {len(report.committees):,}"
        yield from ("  " + ", ".join(committee) for committee in report.committees)


def _checks(report: Report) -> Iterator[str]:
    if comparison := report.count.comparison:
        yield (
            f"{comparison.for_equal_shares:,} voters get more from Equal Shares and "
            f"{comparison.for_greedy:,} from greedy, so "
            f"{'greedy' if comparison.greedy_wins else 'Equal Shares'} stands."
        )
    if differences := report.official_differences():
        ours, theirs = (", ".join(ids) or "none" for ids in differences)
        yield (
            f"Differs from the official result. Only here: {ours}. Only official: {theirs}."
            if any(differences)
            else "Agrees with the official result."
        )
    if second := report.second:
        verdict = "agrees" if second.agrees else f"DISAGREES: {', '.join(sorted(second.winners))}"
        yield f"The second count ({second.by}) {verdict}."
    for name, group in report.left_out.items():
        yield (
            f"{name} fails for {group.voters:,} voters who chose {', '.join(group.options)}."
            if group
            else f"{name} holds."
        )
