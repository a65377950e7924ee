"""The count, one step to a page."""

from fractions import Fraction
from itertools import accumulate
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext

from explanations.engine.votes.overview.commentary import CAUSES, STAGES, Commentary
from explanations.engine.votes.overview.frames import Frame
from explanations.queries import Explained
from explanations.views.guards import page, result_view


@result_view
def replay(request: HttpRequest, explained: Explained, step: int = 0) -> HttpResponse:
    stored = explained.part("replay")
    if stored is None:
        return page(request, "overview/waiting", explained, title=gettext("Replay the count"))
    frames = stored["frames"]
    if step >= max(len(frames), 1):
        raise Http404
    if not frames:
        rows = _score_rows(explained, stored["voters_by_winners"])
        return page(
            request, "overview/score", explained, rows=rows, score=float(explained.count.score or 0)
        )
    return page(request, "overview/replay", explained, **_frame(explained, frames, step))


def _frame(explained: Explained, frames: list[Frame], number: int) -> dict[str, Any]:
    commentary, frame = Commentary(explained.narrator.terms), frames[number]
    first, last = explained.url("replay"), len(frames) - 1
    urls = [first, *(f"{first}{n}/" for n in range(1, last + 1))]
    headlines = [
        gettext("Before the count"),
        *map(commentary.headline, frames[1:-1]),
        gettext("The count is over"),
    ]
    done = [step for earlier in frames[: number + 1] for step in commentary.steps(earlier)]
    budget = explained.setting.budget
    left = done[-1].left if done else budget
    context = {
        "number": number,
        "last": last,
        "headline": headlines[number],
        "contents": list(zip(urls, headlines, strict=True)),
        "previous": urls[number - 1] if number else None,
        "next": urls[number + 1] if number < last else None,
        "end": urls[-1],
        "left": left,
        "used": f"{float(100 * (budget - left) / (budget or 1)):.2f}%",
        "winners": sum(step.outcome == "won" for step in done),
        "has_second_chance": any(cause == "cannot-pay" for _key, cause in frame["dropped"])
        and explained.count.method.completion_used in ("add1u", "phragmen"),
        "dropped": [
            (*_link(explained, key), gettext(CAUSES[cause])) for key, cause in frame["dropped"]
        ],
    }
    if not frame["steps"]:
        said = commentary.ending() if number else explained.narrator.background()
        return context | {"said": list(said)}
    step = commentary.steps(frame)[0]
    longest = max((value for _key, value in frame["standings"]), default=0) or 1
    is_passed_over = step.outcome != "won" and step.stage != "phragmen"
    passed_over = commentary.passed_over(frame) if is_passed_over else ()
    return context | {
        "stage": gettext(STAGES[step.stage]),
        "new_stage": commentary.new_stage(frame),
        "sentence": commentary.sentence(frame),
        "tie": commentary.tie(frame),
        "measure": commentary.measure(step.stage),
        "standings": [
            (
                *_link(explained, key),
                f"{100 * max(value, 0) / longest:.2f}%",
                commentary.strength(step.stage, value),
                key == step.option and step.outcome == "won",
            )
            for key, value in frame["standings"]
        ],
        "passed_over": [(*_link(explained, key), why) for key, why in passed_over],
    }


def _link(explained: Explained, key: str) -> tuple[str, str]:
    return explained.options[key].shown("title"), explained.option_url(key)


def _score_rows(explained: Explained, voters_by_winners: list[int]) -> list[dict[str, Any]]:
    is_pav = explained.count.method.rule == "pav"
    gains = (Fraction(is_pav or nth == 1, nth) for nth in range(1, len(voters_by_winners)))
    points = zip(voters_by_winners, accumulate(gains, initial=Fraction(0)), strict=True)
    return [
        {"winners": winners, "voters": voters, "each": float(each), "all": float(each * voters)}
        for winners, (voters, each) in enumerate(points)
        if voters
    ]
