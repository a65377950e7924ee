"""For views that show a form and take its answer at one address."""

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(invalid_form: BaseForm) -> int:
    return 422 if invalid_form.is_bound else 200
