"""Who took part, by age and by gender: counts that are never joined to each other or a ballot."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.models import Election, HeadCount
from foundation.compiled import Given, Update
from foundation.privacy import partition

NOT_SAID = ""

_ADD_ONE = Update(
    lambda: HeadCount.objects.filter(
        election=Given("vote"), question=Given("question"), answer=Given("answer")
    ),
    people=F("people") + 1,
)


@dataclass(frozen=True)
class Question:
    name: str
    label: object
    answers: Mapping[str, object]


QUESTIONS = (
    Question(
        "age",
        _("Age"),
        {
            "0-17": _("Under 18"),
            "18-29": _("18 to 29"),
            "30-44": _("30 to 44"),
            "45-64": _("45 to 64"),
            "65-": _("65 or over"),
        },
    ),
    Question(
        "gender", _("Gender"), {"woman": _("Woman"), "man": _("Man"), "other": _("Another gender")}
    ),
)


def answers_in(data: Mapping[str, object]) -> dict[str, str]:
    """Anything but a listed answer is "prefer not to say": these never hold up a ballot."""
    given = {question.name: str(data.get(f"about-{question.name}")) for question in QUESTIONS}
    return {q.name: given[q.name] if given[q.name] in q.answers else NOT_SAID for q in QUESTIONS}


def start_counting_heads(election: Election) -> None:
    """Every row is made at opening, so that their order says nothing of who came first."""
    HeadCount.objects.bulk_create(
        HeadCount(election=election, question=question.name, answer=answer)
        for question in QUESTIONS
        for answer in (*question.answers, NOT_SAID)
    )


def count_head(election: Election, answers: Mapping[str, str]) -> None:
    """A row at a time and in one order, so that two casts cannot each wait for the other."""
    for question in QUESTIONS:
        answer = answers.get(question.name, NOT_SAID)
        _ADD_ONE(vote=election.pk, question=question.name, answer=answer)


def who_took_part(election: Election) -> list[tuple[Question, list[tuple[str, int]]]]:
    """Nothing before closing: two readings of a running count give away one voter's answer."""
    if not (election.asks_demographics and election.has_totals):
        return []
    counts, tables = list(election.head_counts.all()), []
    for question in QUESTIONS:
        sizes = {row.answer: row.people for row in counts if row.question == question.name}
        parts = partition(sizes)
        rows = [(str(label), sizes[a]) for a, label in question.answers.items() if a in parts.named]
        if rows:
            others = sum(sizes[answer] for answer in parts.pooled)
            rows.append((gettext("Another answer, or none"), others))
        tables.append((question, rows))
    return tables
