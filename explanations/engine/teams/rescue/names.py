"""The robots and their tasks, apart from the world so that forms need not load it."""

from foundation.messages import _

ROBOTS = {"a": _("Robot A"), "b": _("Robot B"), "c": _("Robot C")}
TASKS = {
    "fire": _("the fire"),
    "gas": _("the gas leak"),
    "rubble": _("the rubble"),
    "person": _("the trapped person"),
}
