"""For views that show a form and take its answer at one address."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(invalid_form: BaseForm) -> int:
    return 422 if invalid_form.is_bound else 200


def form_page(request: HttpRequest, form: BaseForm, *, title: str, button: str) -> HttpResponse:
    context = {"form": form, "title": title, "button": button}
    return render(request, "access/form_page.html", context, status=status_of(form))
