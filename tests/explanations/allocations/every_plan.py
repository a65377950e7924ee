"""Small random problems, each with all of its plans, worked out without the engine's model.

Each function gives the problem's JSON and {decisions: value}.
"""

from fractions import Fraction
from itertools import compress, pairwise, permutations, product
from math import dist

PEOPLE = ["Ada", "Ben", "Cleo"]


def subsets(things):
    return (frozenset(compress(things, bits)) for bits in product((0, 1), repeat=len(things)))


def rows(fields, table):
    return [dict(zip(fields.split(), row, strict=True)) for row in table]


def knapsack(lot):
    items = {(PEOPLE[i % 3], f"I{i}"): (lot.randint(1, 9), lot.randint(1, 4)) for i in range(7)}
    room = lot.randint(7, 18)
    listed = rows("agent item size utility", [(*key, *item) for key, item in items.items()])
    return {"kind": "knapsack", "capacity": room, "items": listed}, {
        plan: sum(items[key][1] for key in plan)
        for plan in subsets(items)
        if sum(items[key][0] for key in plan) <= room
    }


def seating(lot):
    guests, seats = [*PEOPLE, "Dev", "Eli"], {"Rose": 2, "Lily": 2, "Iris": lot.randint(1, 3)}
    liking = {pair: lot.randint(-2, 4) for pair in lot.sample(list(permutations(guests, 2)), 12)}
    one, other = lot.sample(guests, 2)
    plans = {}
    for tables in product(seats, repeat=len(guests)):
        at = dict(zip(guests, tables, strict=True))
        if at[one] != at[other] and all(tables.count(t) <= most for t, most in seats.items()):
            plans[frozenset(at.items())] = sum(n for (a, b), n in liking.items() if at[a] == at[b])
    return {
        "kind": "seating",
        "guests": rows("guest", zip(guests)),
        "tables": rows("table seats", seats.items()),
        "friendships": rows("guest friend level", [(*pair, n) for pair, n in liking.items()]),
        "apart": rows("guest other", [(one, other)]),
    }, plans


def tasks(lot):
    loads = {f"T{i}": lot.randint(1, 2) for i in range(4)} | {"T4": 1}
    liking = {pair: lot.randint(-1, 4) for pair in product(PEOPLE, loads)}
    most, unable = {"Ada": 3, "Ben": 4, "Cleo": 3}, lot.choice(list(liking))
    every = (frozenset(zip(doers, loads, strict=True)) for doers in product(PEOPLE, repeat=5))
    return {
        "kind": "tasks",
        "people": rows("person capacity", most.items()),
        "tasks": rows("task load", loads.items()),
        "preferences": rows("person task utility", [(*pair, n) for pair, n in liking.items()]),
        "unable": rows("person task", [unable]),
    }, {
        plan: sum(map(liking.get, plan))
        for plan in every
        if unable not in plan
        and all(sum(loads[t] for p, t in plan if p == person) <= most[person] for person in PEOPLE)
    }


def scheduling(lot):
    times = {"Desk": "Monday", "Door": "Monday", "Late": "Tuesday", "Early": "Friday"}
    liking = {pair: lot.randint(-1, 4) for pair in product(PEOPLE, times)}
    unable, plans = lot.choice(list(liking)), {}
    for holders in product([*PEOPLE, None], repeat=len(times)):
        plan = frozenset(pair for pair in zip(holders, times, strict=True) if pair[0])
        at_once = len({(person, times[slot]) for person, slot in plan}) < len(plan)
        if unable not in plan and not at_once and all(1 <= holders.count(p) <= 2 for p in PEOPLE):
            plans[plan] = sum(map(liking.get, plan))
    return {
        "kind": "scheduling",
        "people": rows("person fewest most", [(person, 1, 2) for person in PEOPLE]),
        "slots": rows("slot time", times.items()),
        "preferences": rows("person slot preference", [(*pair, n) for pair, n in liking.items()]),
        "unable": rows("person slot", [unable]),
    }, plans


def routing(lot):
    stops = {f"S{i}": (lot.randint(-5, 5), lot.randint(-5, 5)) for i in range(4)}
    places, most, plans = stops | {"": (0, 0)}, {"Ada": 3, "Ben": 2}, {}
    for order, cut in product(permutations(stops), (2, 3)):
        routes = {"Ada": ["", *order[:cut], ""], "Ben": ["", *order[cut:], ""]}
        legs = [(driver, *leg) for driver, route in routes.items() for leg in pairwise(route)]
        if ("Ben", "S0") not in {(driver, stop) for driver, _start, stop in legs}:
            length = sum(round(100 * dist(places[a], places[b])) for _driver, a, b in legs)
            plans[frozenset(leg for leg in legs if leg[2])] = Fraction(length, 100)
    return {
        "kind": "routing",
        "vehicles": rows("driver capacity", most.items()),
        "stops": rows("stop x y", [(stop, *place) for stop, place in stops.items()]),
        "unable": rows("driver stop", [("Ben", "S0")]),
    }, plans


def grants(question, plan):
    who, *others = question.values.values()
    match question.name:
        case "with" | "without":
            together = dict(plan)[who] == dict(plan)[others[0]]
            return together == (question.name == "with")
        case "first":
            return (who, "", *others) in plan
        case "next":
            return (who, *others) in plan
    has = any((decision[0], decision[-1]) == (who, *others) for decision in plan)
    return has != question.name.startswith("not-")


def changes(kind, before, after):
    return len(before ^ after if kind in ("knapsack", "scheduling") else after - before)


MAKERS = {make.__name__: make for make in (knapsack, seating, tasks, scheduling, routing)}
