"""Routes on a plane, and each driver's stops in order."""

from decimal import Decimal

from django.utils.translation import gettext

from allocations.drawing.figures import ROUTE_STYLES, route_map
from allocations.drawing.parts import Drawing, Entry, Group, Scene, exact, shown
from allocations.engine.kinds.routing import DEPOT, Routing


def draw(problem: Routing, scene: Scene) -> Drawing:
    stops = {stop.stop: stop for stop in problem.stops}
    routes, distances = problem.routes(scene.chosen), problem.shares(scene.chosen)
    groups, drawn, summary = [], [], ""
    rows: list[list[str | int | Decimal]] = []
    for number, (driver, capacity) in enumerate(problem.vehicles):
        route, is_yours = routes[driver], driver == scene.viewer
        visits = []
        for order, (last, name) in enumerate(zip([DEPOT, *route], route, strict=False), 1):
            label, stop = f"{chr(ord('A') + number)}{order}", stops[name]
            entry = Entry(
                f"{label} · {scene.named(name)}",
                gettext("load: %(load)s") % {"load": shown(stop.load)},
                scene.ask("not-stop" if is_yours else "stop", name),
                is_changed=scene.is_changed(driver, last, name),
            )
            visits.append((entry, (float(stop.x), float(stop.y)), label))
            rows.append([scene.named(name), driver, order, exact(stop.load)])
        note = gettext("Distance: %(distance)s. Load: %(used)s of %(all)s.") % {
            "distance": shown(distances[driver]),
            "used": shown(sum(stops[name].load for name in route)),
            "all": shown(capacity),
        }
        entries = [visit[0] for visit in visits]
        groups.append(
            Group(driver, entries, note, None, is_yours, line_style=number % ROUTE_STYLES)
        )
        drawn.append(visits)
        if is_yours:
            names = ", ".join(map(scene.named, route)) or gettext("none")
            summary = gettext("Your stops, in order: %(stops)s.") % {"stops": names}
    return Drawing(
        sorted(groups, key=lambda group: not group.is_yours),
        [gettext("Stop"), gettext("Driver"), gettext("Order"), gettext("Load")],
        rows,
        summary,
        gettext("Choose a stop to ask why it is not on your route, or why it is."),
        route_map((float(problem.depot_x), float(problem.depot_y)), gettext("Depot"), drawn),
    )
