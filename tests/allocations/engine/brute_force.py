"""Small random problems, and every plan of each, worked out from the JSON without the engine."""

import math
from fractions import Fraction
from itertools import chain, combinations, pairwise, permutations, product

PEOPLE = ["A", "B", "C"]


def subsets(things):
    return chain.from_iterable(combinations(things, size) for size in range(len(things) + 1))


def rows(names, values):
    return [dict(zip(names.split(), row, strict=True)) for row in values]


def tuples(data, sheet):
    return [tuple(row.values()) for row in data[sheet]]


def some(lot, pairs, most):
    return lot.sample(list(pairs), lot.randint(0, most))


def knapsack(lot):
    items = [
        (lot.choice(PEOPLE), f"i{i}", lot.randint(0, 7), str(lot.randint(0, 8) / 2))
        for i in range(6)
    ]
    return {"capacity": lot.randint(5, 12), "items": rows("agent item size utility", items)}


def knapsack_plans(data):
    for items in subsets(tuples(data, "items")):
        if sum(item[2] for item in items) <= data["capacity"]:
            yield {item[:2] for item in items}, sum(Fraction(item[3]) for item in items)


def seating(lot):
    guests, tables = list("ABCDE"), ["t", "u", "v"][: lot.randint(2, 3)]
    pairs = list(permutations(guests, 2))
    return {
        "guests": guests,
        "tables": rows("table seats", [(t, lot.randint(2, 4)) for t in tables]),
        "friendships": rows(
            "guest friend level", [(*pair, lot.randint(-3, 6)) for pair in lot.sample(pairs, 9)]
        ),
        "together": rows("guest other", some(lot, pairs, 1)),
        "apart": rows("guest other", some(lot, pairs, 2)),
        "fixed": rows("guest table", some(lot, product(guests, tables), 1)),
    }


def seating_plans(data):
    seats = dict(tuples(data, "tables"))
    for places in product(seats, repeat=len(data["guests"])):
        at = dict(zip(data["guests"], places, strict=True))
        if (
            all(places.count(table) <= most for table, most in seats.items())
            and all(at[a] == at[b] for a, b in tuples(data, "together"))
            and all(at[a] != at[b] for a, b in tuples(data, "apart"))
            and all(at[guest] == table for guest, table in tuples(data, "fixed"))
        ):
            levels = (n for a, b, n in tuples(data, "friendships") if at[a] == at[b])
            yield set(at.items()), sum(levels)


def tasks(lot):
    pairs = list(product(PEOPLE, "wxyz"))
    return {
        "people": rows("person capacity", [(p, lot.randint(2, 4)) for p in PEOPLE]),
        "tasks": rows("task load", [(task, lot.randint(1, 3)) for task in "wxyz"]),
        "preferences": rows(
            "person task utility", [(*pair, lot.randint(-2, 5)) for pair in lot.sample(pairs, 9)]
        ),
        "unable": rows("person task", some(lot, pairs, 3)),
    }


def tasks_plans(data):
    loads = dict(tuples(data, "tasks"))
    for people in product(PEOPLE, repeat=len(loads)):
        plan = set(zip(people, loads, strict=True))
        if plan.isdisjoint(tuples(data, "unable")) and all(
            sum(loads[task] for who, task in plan if who == person) <= most
            for person, most in tuples(data, "people")
        ):
            yield plan, sum(n for *pair, n in tuples(data, "preferences") if tuple(pair) in plan)


def routing(lot):
    stops = [(s, lot.randint(-5, 5), lot.randint(-5, 5), lot.randint(0, 3)) for s in "wxyz"]
    return {
        "vehicles": rows("driver capacity", [(d, lot.randint(2, 6)) for d in "AB"]),
        "stops": rows("stop x y load", stops),
        "unable": rows("driver stop", some(lot, product("AB", "wxyz"), 2)),
    }


def routing_plans(data):
    places = {"": (0, 0)} | {stop: (x, y) for stop, x, y, _load in tuples(data, "stops")}
    loads = {stop: load for stop, _x, _y, load in tuples(data, "stops")}
    for order, cut in product(permutations(loads), range(len(loads) + 1)):
        routes = {"A": order[:cut], "B": order[cut:]}
        if all(sum(map(loads.get, routes[d])) <= most for d, most in tuples(data, "vehicles")):
            legs = [(d, *ends) for d, own in routes.items() for ends in pairwise(["", *own, ""])]
            if not any(stop in routes[d] for d, stop in tuples(data, "unable")):
                length = sum(round(100 * math.dist(places[a], places[b])) for _d, a, b in legs)
                yield {leg for leg in legs if leg[2]}, Fraction(length, 100)


def scheduling(lot):
    pairs = list(product(PEOPLE, "xyz"))
    slots = zip("xyz", ["Mon", "Mon", "Tue"], strict=True)
    return {
        "people": rows(
            "person fewest most", [(p, lot.randint(0, 1), lot.randint(1, 2)) for p in PEOPLE]
        ),
        "slots": rows(
            "slot time fewest most", [(*s, lot.randint(0, 1), lot.randint(1, 2)) for s in slots]
        ),
        "preferences": rows(
            "person slot preference", [(*pair, lot.randint(-2, 5)) for pair in lot.sample(pairs, 7)]
        ),
        "unable": rows("person slot", some(lot, pairs, 3)),
    }


def scheduling_plans(data):
    for plan in subsets(sorted(set(product(PEOPLE, "xyz")) - set(tuples(data, "unable")))):
        named = list(chain(*plan))
        if all(
            low <= named.count(name) <= high
            for name, *_time, low, high in tuples(data, "people") + tuples(data, "slots")
        ) and not any({(p, "x"), (p, "y")} <= set(plan) for p in PEOPLE):
            likings = (n for *pair, n in tuples(data, "preferences") if tuple(pair) in plan)
            yield set(plan), sum(likings)


CASES = {
    "knapsack": (knapsack, knapsack_plans),
    "seating": (seating, seating_plans),
    "tasks": (tasks, tasks_plans),
    "routing": (routing, routing_plans),
    "scheduling": (scheduling, scheduling_plans),
}


def grants(plan, question):
    names = tuple(question.values.values())
    match question.name.removeprefix("not-"):
        case "with" | "without":
            has = dict(plan)[names[0]] == dict(plan)[names[1]]
        case "stop":
            has = any((driver, stop) == names for driver, _after, stop in plan)
        case "first":
            has = (names[0], "", names[1]) in plan
        case _:
            has = names in plan
    return has != question.name.startswith(("not-", "without"))


def changes(kind, before, after):
    return len(before ^ after) // (1 if kind in ("knapsack", "scheduling") else 2)
