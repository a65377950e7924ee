"""The rules as their definitions read, in fractions and with no thought for speed.

A round is (alternatives, {voter present: approved}). Unlike the engine, these keep absolute loads
and charge the absent, including those who have not joined yet.
"""

from fractions import Fraction
from itertools import combinations, product


def supporters(ballots, alternative):
    return [voter for voter, approved in ballots.items() if alternative in approved]


def least_load(group, loads, weights, cost):
    return min(
        (cost + sum(weights[v] * loads[v] for v in sharing)) / sum(weights[v] for v in sharing)
        for size in range(1, len(group) + 1)
        for sharing in combinations(group, size)
    )


def least_payment(group, loads, weights, cost):
    money = {voter: 1 - loads[voter] for voter in group if loads[voter] < 1}
    while money:
        price = cost / sum(weights[voter] for voter in money)
        poorest = min(money, key=money.get)
        if money[poorest] >= price:
            return price
        cost -= weights[poorest] * money.pop(poorest)
    return None


def online(rounds, rule, weights, decided=(), changes=None):
    """For each round: the winner, the leaders, and everyone's load, money or weight after it."""
    loads = dict.fromkeys(weights, Fraction(0))
    say = dict.fromkeys(weights, Fraction(1))
    usual = weights
    for number, (alternatives, ballots) in enumerate(rounds):
        weights = usual | (changes[number] if changes else {})
        groups = {a: group for a in alternatives if (group := supporters(ballots, a))}
        total = sum(Fraction(weights[voter]) for voter in ballots)
        cost = total / len(rounds) if rule == "mes" else Fraction(1)
        prices = {}
        if rule == "mes":
            prices = {a: least_payment(group, loads, weights, cost) for a, group in groups.items()}
            prices = {a: price for a, price in prices.items() if price is not None}
        levels = {a: least_load(group, loads, weights, cost) for a, group in groups.items()}
        figures = prices or levels
        if rule == "majority":
            figures = {a: -sum(weights[v] for v in group) for a, group in groups.items()}
        if rule == "consensus":
            figures = {a: -sum(weights[v] * max(say[v], 0) for v in groups[a]) for a in groups}
        leaders = [a for a in figures if figures[a] == min(figures.values())]
        winner = decided[number] if number < len(decided) else next(iter(leaders), None)
        if winner in groups:
            payers = [voter for voter in groups[winner] if say[voter] > 0]
            for voter in payers:
                say[voter] -= total / sum(weights[payer] for payer in payers)
            for voter in groups[winner]:
                paid = min(loads[voter] + prices[winner], 1) if winner in prices else levels[winner]
                loads[voter] = max(loads[voter], paid)
            for voter in weights:
                if voter in ballots:
                    say[voter] += 1
                else:
                    loads[voter] += cost / total
        money = {voter: 1 - load for voter, load in loads.items()}
        yield winner, leaders, dict({"mes": money, "consensus": say}.get(rule, loads))


def pav_score(rounds, winners, weights):
    score = Fraction(0)
    for voter, weight in weights.items():
        attended = [(b[voter], w) for (_, b), w in zip(rounds, winners, strict=True) if voter in b]
        wins = sum(winner in approved for approved, winner in attended)
        harmonic = sum(Fraction(1, k) for k in range(1, wins + 1))
        score += weight * Fraction(len(attended), len(rounds)) * harmonic
    return score


def pav(rounds, weights, decided=()):
    offered = [[a for a in names if supporters(b, a)] or [None] for names, b in rounds]
    offered[: len(decided)] = [[winner] for winner in decided]
    return max(product(*offered), key=lambda winners: pav_score(rounds, winners, weights))
