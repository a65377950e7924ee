"""The pages behind a person's private link."""

from functools import partial

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from allocations import hooks, lists, personal_data
from allocations.actions import erasing, wishing
from allocations.drawing import draw
from allocations.forms.asking import QuestionForm
from allocations.forms.wishes import SharingForm, WishesForm
from allocations.models import Allocation, Person
from allocations.passes import PASSES
from allocations.views import downloads, showing
from allocations.views.guards import person_view
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.personal_data.views import as_file


def _page(
    request: HttpRequest, person: Person, name: str, status: int = 200, **context: object
) -> HttpResponse:
    allocation = person.allocation
    frame = {"person": person, "allocation": allocation, "organisation": allocation.organisation}
    return render(request, f"allocations/{name}.html", frame | context, status=status)


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    allocation = get_object_or_404(Allocation.objects.defer("data"), key=key)
    return PASSES.join_page(
        request,
        allocation,
        allocation.people.defer("wishes"),
        organisation=allocation.organisation,
        lead=_("Say what you would like, see the plan, and ask why it is as it is."),
    )


@person_view
def mine(request: HttpRequest, person: Person) -> HttpResponse:
    allocation = person.allocation
    if (version := allocation.published) is None:
        if allocation.takes_wishes and not person.answered_at:
            return redirect("allocations:wishes", allocation.key)
        return _page(request, person, "waiting")
    problem = version.problem
    is_in_it = person.name in problem.names
    links = [partial(link, person, version) for link in hooks.question_links if is_in_it]
    earlier = allocation.versions.filter(number__lt=version.number).exclude(published_at=None)
    before = earlier.defer("data").first()
    return _page(
        request,
        person,
        "mine",
        version=version,
        is_in_it=is_in_it,
        is_revised=before is not None,
        drawing=draw(
            problem,
            version.plan,
            viewer=person.name,
            link=next(iter(links), None),
            before=before.plan if before else None,
            named=allocation.named,
        ),
        standing=showing.standing_for_people(version),
        questions=[
            QuestionForm(problem, kind, person.name, named=allocation.named)
            for kind in problem.questions
            if links
        ],
        extra=hooks.on_my_plan.render(request, person, version) if is_in_it else "",
    )


@person_view
def ask(request: HttpRequest, person: Person, name: str) -> HttpResponse:
    if version := person.allocation.published:
        for kind in (kind for kind in version.problem.questions if kind.name == name):
            form = QuestionForm(version.problem, kind, person.name, request.GET)
            for link in hooks.question_links if form.is_valid() else ():
                version.problem.ask(form.question)
                return redirect(link(person, version, form.question))
    messages.error(request, _("That question does not fit the plan as it is now. Choose again."))
    return redirect(person.allocation)


@person_view
def plan_file(request: HttpRequest, person: Person, suffix: str) -> FileResponse:
    if (version := person.allocation.published) is None:
        raise Http404
    return downloads.plan_file(version, suffix)


@person_view
def wishes(request: HttpRequest, person: Person) -> HttpResponse:
    if not person.allocation.takes_wishes and request.method != "POST":
        given = lists.wishes_in_words(person, person.allocation.named)
        return _page(request, person, "wishes_closed", wishes=given)
    form = WishesForm(person, posted(request))
    if form.is_valid():
        answers = form.cleaned_data
        with refusal_in(form):
            wishing.save_wishes(person, answers["wishes"], shares_numbers=answers["shares_numbers"])
            messages.success(request, _("Your wishes are saved."))
            return redirect(request.path if "more" in request.POST else person.allocation)
    settings = showing.settings_in_words(person.allocation)
    return _page(request, person, "wishes", status_of(form), form=form, settings=settings)


@person_view
def privacy(request: HttpRequest, person: Person) -> HttpResponse:
    if "download" in request.POST:
        return as_file(personal_data.record_of(person))
    if "erase" in request.POST or "forget" in request.POST:
        if "erase" in request.POST:
            erasing.erase(person)
            messages.success(request, _("Your data is erased."))
        response = redirect("allocations:join", person.allocation.key)
        PASSES.forget(response, person.allocation)
        return response
    form = SharingForm(posted(request), initial={"shares_numbers": person.shares_numbers})
    if form.is_valid():
        wishing.share_numbers(person, agrees=form.cleaned_data["shares_numbers"])
        messages.success(request, _("Your choice is saved."))
        return redirect(request.path)
    return _page(request, person, "privacy", form=form)
