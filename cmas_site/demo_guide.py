"""The demo's first steps for a citizen, an organiser and a researcher.

These pages give away a password and voting codes, so a real site answers 404 to each.
"""

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from elections.forms.codes import CodeForm


def _only_in_the_demo() -> None:
    if not settings.DEMO:
        raise Http404


@never_cache
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    _only_in_the_demo()
    from cmas_site import demo
    from elections import demo as votes
    from studies import demo as studies

    town = demo.town()
    context = {
        "town": town,
        "email": demo.EMAIL,
        "password": demo.PASSWORD,
        "is_organiser": request.user == demo.organiser(),
        "open_votes": votes.open_votes(town),
        "loser": votes.popular_loser(town),
        "study": town.studies.filter(key=studies.FIRST_KEY).first(),
        "more": demo.more_to_try(town),
    }
    return render(request, "demo/guide.html", context)


@never_cache
@require_POST
def code(request: HttpRequest, key: str) -> HttpResponse:
    """A new code for an example vote, in the form where a voter would type it."""
    _only_in_the_demo()
    from cmas_site import demo
    from elections import demo as votes

    vote = next((vote for vote in votes.open_votes(demo.town()) if vote.key == key), None)
    if vote is None:
        messages.warning(request, "That vote no longer takes new codes.")
        return redirect("demo_guide")
    [new_code] = votes.new_codes(vote, demo.organiser(), 1)
    form = CodeForm(initial={"code": new_code})
    return render(request, "demo/code.html", {"vote": vote, "form": form})


@require_safe
def projects(request: HttpRequest) -> FileResponse:
    _only_in_the_demo()
    from elections import demo_town

    file = demo_town.table("this_year").open("rb")
    return FileResponse(file, as_attachment=True, filename="projects.csv")
