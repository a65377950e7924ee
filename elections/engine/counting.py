"""Counting an election: the engine's front door."""

from elections.engine.deadline import DEFAULT_TIME_LIMIT, Deadline
from elections.engine.method import COMPLETIONS, Method
from elections.engine.problem import Problem
from elections.engine.profile import Profile
from elections.engine.result import Count
from elections.engine.rules import BUDGET_RULES, FURTHER_RULES, SEAT_RULES, Rule
from foundation.messages import InputError, _

MAX_TIED_RESULTS = 100_000


def count(profile: Profile, method: Method, time_limit: float = DEFAULT_TIME_LIMIT) -> Count:
    """The exact result with its steps. Raises `OutOfTime` rather than return anything less."""
    counter = checked_rule(profile, method).load()
    return counter.count(Problem(profile, method, Deadline(time_limit)))


def winners(
    profile: Profile, method: Method, time_limit: float = DEFAULT_TIME_LIMIT
) -> frozenset[str]:
    """The winners of `count` and no more, for work that recounts many times."""
    counter = checked_rule(profile, method).load()
    problem = Problem(profile, method, Deadline(time_limit), winners_only=True)
    return frozenset(counter.count(problem).winners)


def all_winning_sets(
    profile: Profile, method: Method, time_limit: float = DEFAULT_TIME_LIMIT
) -> list[tuple[str, ...]]:
    """Every set that wins under some way of breaking ties, each in the options' own order."""
    counter = checked_rule(profile, method).load()
    problem = Problem(profile, method, Deadline(time_limit))
    results = set()
    for result in counter.all_results(problem):
        results.add(result)
        if len(results) > MAX_TIED_RESULTS:
            raise InputError(
                _("More than %(most)s sets of winners are tied, which is too many to list."),
                most=MAX_TIED_RESULTS,
            )
    return [problem.named(result) for result in sorted(map(sorted, results))]


def checked_rule(profile: Profile, method: Method) -> Rule:
    """The method's rule, once it is clear that it can count these ballots."""
    if (method.seats is None) == (method.budget is None):
        raise InputError(_("A count needs either a number of seats or a budget."))
    rules = SEAT_RULES | FURTHER_RULES if method.for_seats else BUDGET_RULES
    if method.rule not in rules:
        template = (
            _("“%(rule)s” is not a rule for seats. Choose from: %(rules)s.")
            if method.for_seats
            else _("“%(rule)s” is not a rule for budgets. Choose from: %(rules)s.")
        )
        raise InputError(template, rule=method.rule, rules=", ".join(rules))
    if profile.has_points and not rules[method.rule].takes_points:
        raise InputError(
            _("These ballots have points or ranks, which “%(rule)s” cannot count. Use %(rules)s."),
            rule=method.rule,
            rules=" / ".join(name for name, rule in rules.items() if rule.takes_points),
        )
    _check_options(profile, method)
    return rules[method.rule]


def _check_options(profile: Profile, method: Method) -> None:
    if method.seats is not None:
        if not 1 <= method.seats <= len(profile.options):
            raise InputError(
                _("The number of seats must be from 1 to %(most)s, the number of candidates."),
                most=len(profile.options),
            )
        if method.category_limits or method.exclusive:
            raise InputError(_("Category limits and exclusive groups are for budgets only."))
    if min([method.budget or 0, *method.category_limits.values()]) < 0:
        raise InputError(_("A budget cannot be negative."))
    if method.completion_used not in COMPLETIONS:
        raise InputError(
            _("“%(completion)s” is not a completion. Choose from: %(completions)s."),
            completion=method.completion,
            completions=", ".join(COMPLETIONS),
        )
    if method.step is not None and method.step <= 0:
        raise InputError(_("The step by which shares rise must be more than 0."))
    for option_id in sorted(set(method.withdrawn).union(*method.exclusive)):
        if option_id not in profile.positions:
            raise InputError(
                _("The rules of the count name “%(id)s”, which is not an option."), id=option_id
            )
