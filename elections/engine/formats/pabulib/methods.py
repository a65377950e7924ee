"""A counting method as META keys, in both directions."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from elections.engine.formats.checks import read_number, read_whole
from elections.engine.formats.pabulib.meta import Meta, escape, join_ids, spell
from elections.engine.method import Method, TieOrder
from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt

THRESHOLD = "min_project_score_threshold"

RULES: dict[str, dict[str, Any]] = {
    "greedy": {"rule": "greedy"},
    "greedy-threshold": {"rule": "greedy"},
    "greedy-no-skip": {"rule": "greedy", "skip_misfits": False},
    "equalshares": {"rule": "mes", "completion": "none"},
    "equalshares/add1": {"rule": "mes", "completion": "add1"},
    "equalshares/add1-comparison": {"rule": "mes", "completion": "add1", "comparison": True},
}

UNSTATED = _(
    "The file does not say which rule was used. In its place, the projects with the most votes "
    "win, passing over any that no longer fit (greedy)."
)
UNSUPPORTED = _(
    "The file's rule, “%(rule)s”, cannot be counted from the file alone. In its place, the "
    "projects with the most votes win, passing over any that no longer fit (greedy)."
)
CUSTOM = _(
    "The file's rule, “%(rule)s”, cannot be counted from the file alone. In its place, the "
    "projects with the most votes win, stopping at the first that does not fit (greedy)."
)
STAND_INS = {
    "": ("greedy", UNSTATED),
    "unknown": ("greedy", UNSTATED),
    "greedy-custom": ("greedy-no-skip", CUSTOM),
}


def read_method(meta: Meta, budget: Fraction) -> tuple[Method | None, Message | None]:
    seats = meta.whole("cmas_seats")
    limits: dict[str, Any] = {
        "seats": seats,
        "budget": budget if seats is None else None,
        "threshold": math.ceil(meta.number(THRESHOLD) or 0),
        "category_limits": _category_limits(meta),
    }
    if meta.raw("cmas_rule"):
        return replace(_own_method(meta), **limits), None
    if seats is not None:
        return None, None
    name = meta.text("rule").lower()
    if name in RULES:
        return Method(**RULES[name], **limits), None
    stand_in, template = STAND_INS.get(name, ("greedy", UNSUPPORTED))
    return Method(**RULES[stand_in], **limits), Message(template, {"rule": excerpt(name)})


def _category_limits(meta: Meta) -> dict[str, Fraction]:
    key = "budget_per_category"
    names, amounts = meta.split(meta.raw("categories")), meta.split(meta.raw(key))
    if not amounts:
        return {}
    if len(set(names)) != len(amounts) or len(names) != len(amounts):
        raise InputError(
            _("There are %(names)s different categories, but %(amounts)s budgets for them."),
            names=len(set(names)),
            amounts=len(amounts),
            line=meta.lines.get(key),
        )
    line = meta.lines.get(key)
    return {name: read_number(most, key, line) for name, most in zip(names, amounts, strict=True)}


def _own_method(meta: Meta) -> Method:
    def flag(key: str, default: bool = False) -> bool:
        text = meta.raw(key)
        return bool(read_whole(text, key, meta.lines.get(key), most=1)) if text else default

    groups = meta.raw("cmas_exclusive").split("|")
    return Method(
        rule=meta.text("cmas_rule"),
        withdrawn=meta.split(meta.raw("cmas_withdrawn")),
        exclusive=tuple(meta.split(group) for group in groups if group),
        skip_misfits=flag("cmas_skip_misfits", default=True),
        completion=meta.text("cmas_completion") or None,
        stop_early=flag("cmas_stop_early"),
        step=meta.number("cmas_step"),
        comparison=flag("cmas_comparison"),
        ties=TieOrder(
            seed=meta.text("cmas_tie_seed") if "cmas_tie_seed" in meta.values else TieOrder.seed,
            dearer_first=flag("cmas_tie_dearer_first"),
            drawn=meta.split(meta.raw("cmas_tie_drawn")),
        ),
    )


def method_keys(method: Method, stated_rule: str) -> dict[str, str]:
    """Pabulib's keys for the method and, where those cannot say it all, our own."""
    keys = {}
    if method.threshold:
        keys[THRESHOLD] = str(method.threshold)
    if method.category_limits:
        keys["categories"] = join_ids(method.category_limits)
        keys["budget_per_category"] = ",".join(map(spell, method.category_limits.values()))

    def reading(name: str) -> Method | None:
        return read_method(Meta({**keys, "rule": name}), method.budget or Fraction(0))[0]

    names = sorted(RULES, key=lambda name: (name == "greedy-threshold") != bool(method.threshold))
    for name in filter(None, [stated_rule, *names]):
        if reading(name) == method:
            return {"rule": name, **keys}
    nearest = (name for name in names if reading(name) == replace(method, ties=TieOrder()))
    own = {
        "cmas_rule": escape(method.rule),
        "cmas_completion": escape(method.completion or ""),
        "cmas_stop_early": "1" if method.stop_early else "",
        "cmas_step": "" if method.step is None else spell(method.step),
        "cmas_comparison": "1" if method.comparison else "",
        "cmas_skip_misfits": "" if method.skip_misfits else "0",
        "cmas_withdrawn": join_ids(method.withdrawn),
        "cmas_exclusive": "|".join(map(join_ids, method.exclusive)),
        "cmas_tie_dearer_first": "1" if method.ties.dearer_first else "",
        "cmas_tie_drawn": join_ids(method.ties.drawn),
    }
    return {
        "rule": "unknown" if stated_rule == "unknown" else next(nearest, "unknown"),
        **keys,
        **{key: value for key, value in own.items() if value},
        "cmas_tie_seed": escape(method.ties.seed),
    }
