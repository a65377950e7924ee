"""What this app adds to the pages of a plan."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from allocations import hooks
from allocations.engine.problem import Question
from allocations.models import Allocation, Person, Version
from explanations.allocations import queries


def register() -> None:
    hooks.question_links.append(question_link)
    hooks.on_my_plan.register(my_questions)
    hooks.on_overview.register(questions_so_far)
    hooks.exports.append(queries.export)


def question_link(person: Person, version: Version, question: Question) -> str:
    address = reverse("why_not:ask", args=[person.allocation.key, version.number])
    return f"{address}?{urlencode({'ask': question.name, **question.values})}"


def my_questions(request: HttpRequest, person: Person, version: Version) -> str:
    asked = list(person.inquiries.defer("answer_json"))
    context = {
        "allocation": person.allocation,
        "version": version,
        "asked": list(zip(asked, queries.wordings(person.allocation, asked), strict=True)),
    }
    return render_to_string("explanations/allocations/mine.html", context)


def questions_so_far(request: HttpRequest, allocation: Allocation) -> str:
    total = queries.inquiries_about(allocation).count()
    if not total and not allocation.published_id:
        return ""
    context = {"allocation": allocation, "total": total}
    return render_to_string("explanations/allocations/so_far.html", context)
