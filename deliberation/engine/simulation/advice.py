"""What a simulation suggests, in plain words. Scores are URagg, out of 100."""

from collections.abc import Callable, Mapping
from typing import Any

from deliberation.engine.groupings import GROUPINGS
from deliberation.engine.simulation.settings import INITIAL, RULES
from foundation.messages import Message, _

type Report = Mapping[str, Any]

# A gain of under one point in a hundred is no reason to choose a format.
SLIGHT = 0.01
# Likewise for the mean number of the minority's options that win.
SLIGHT_MOP = 0.15
EASIEST_FIRST = ("random", "heterogeneous", "homogeneous", "golfer", "iterative-random", "large")
FEW_RUNS = 30


def title(name: str) -> str:
    return _("No discussion") if name == INITIAL else GROUPINGS[name].title


def leading_rule(report: Report) -> str:
    """The rule by which formats are compared: the simplest that was counted."""
    return next(rule for rule in ("av", "mes", "pav", "cc") if rule in report["results"][INITIAL])


def suggested_grouping(report: Report) -> str | None:
    """The easiest of those near the best, by score and then for the minority. None if none helps.

    One large group is only a yardstick: in the model it hears everyone, however long that takes.
    """
    scores = _scores(report)
    tried = [name for name in EASIEST_FIRST if name in scores]
    practical = [name for name in tried if name != "large"] or tried
    best = max(practical, key=scores.__getitem__)
    margins = report["margins"]["results"]
    doubt = sum(margins[name][leading_rule(report)]["uragg"] or 0 for name in (best, INITIAL))
    if scores[best] - scores[INITIAL] <= max(SLIGHT, doubt):
        return None
    close = [name for name in practical if scores[name] > scores[best] - SLIGHT]
    mop = {name: report["results"][name][leading_rule(report)]["mop"] for name in close}
    return next(name for name in close if mop[name] > max(mop.values()) - SLIGHT_MOP)


def advice(report: Report, translate: Callable[[str], str] = str) -> list[str]:
    """The suggestion first, then its reasons and its price."""
    rule, name = leading_rule(report), suggested_grouping(report)
    results, scores = report["results"], _scores(report)
    before = results[INITIAL][rule]
    common = {"rule": translate(RULES[rule]), "before": _points(before["uragg"])}
    sentences: list[str] = []

    def say(template: str, **values: object) -> None:
        sentences.append(Message(template, common | values).render(translate))

    if name is None:
        say(_("None of the small-group formats clearly improves the result here."))
        say(_("With no discussion, the rule “%(rule)s” scores %(before)s out of 100."))
    else:
        after = results[name][rule]
        say(_("We suggest the format “%(format)s”."), format=translate(title(name)))
        say(
            _("Under “%(rule)s”, it lifts the score from %(before)s to %(after)s out of 100."),
            after=_points(after["uragg"]),
        )
        for other in EASIEST_FIRST[:-1]:
            if other in scores and other != name and abs(scores[other] - scores[name]) < SLIGHT:
                say(
                    _("“%(format)s” scores about as well, but does less for the minority.")
                    if results[other][rule]["mop"] <= after["mop"] - SLIGHT_MOP
                    else _("“%(format)s” does about as well."),
                    format=translate(title(other)),
                )
        if rule == "av" and (rounds := _enough_rounds(report, name)):
            say(_("By round %(round)s, the score is within a point of its last."), round=rounds)
        say(
            _("Judged by what people wanted before they talked, the score is %(first)s."),
            first=_points(after["uragg_first"]),
        )
        fair = [results[INITIAL][r]["uragg"] for r in ("mes", "pav") if r in results[INITIAL]]
        if rule == "av" and fair:
            say(
                _("A proportional rule with no discussion scores at best %(fair)s."),
                fair=_points(max(fair)),
            )
        if after["mop"] > before["mop"] + SLIGHT_MOP:
            say(_("More of the minority's own options win than with no discussion."))
        elif after["mop"] < before["mop"] - SLIGHT_MOP:
            say(_("Take care: fewer of the minority's own options win than with no discussion."))
    if report["settings"]["runs"] < FEW_RUNS:
        say(_("With so few runs, this could be chance. Try at least %(runs)s."), runs=FEW_RUNS)
    return sentences


def _scores(report: Report) -> dict[str, float]:
    rule = leading_rule(report)
    return {name: by_rule[rule]["uragg"] for name, by_rule in report["results"].items()}


def _enough_rounds(report: Report, name: str) -> int | None:
    trace = report.get("by_round", {}).get(name, {})
    rounds = [trace[str(after)] for after in range(1, len(trace))]
    for number, found in enumerate(rounds[:-1], 1):
        last = rounds[-1]
        if found["uragg"] > last["uragg"] - SLIGHT and found["mop"] > last["mop"] - SLIGHT_MOP:
            return number
    return None


def _points(score: float) -> int:
    return round(100 * score)
