"""Pages on which anybody can try the crossing. They never open a study's drive."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from driving import crossings, describing, replays, slots
from driving.actions import trials
from driving.forms.ratings import WORDS
from driving.forms.tries import TryForm
from driving.models import Drive, Trial
from foundation.access.throttle import Limit, address_of
from foundation.access.views.forms import link_is_spent, posted, status_of

# A class of pupils shares one address.
TRIES = Limit("driving-tries", attempts=120, window=timedelta(hours=1))


def start(request: HttpRequest) -> HttpResponse:
    form = TryForm(posted(request))
    status = status_of(form)
    if form.is_valid():
        if TRIES.allow(address_of(request)):
            return redirect("driving:cross", trials.begin_try(form.cleaned_data["mode"]).key)
        form.add_error(None, _("Too many tries have come from here. Come back in an hour."))
        status = 429
    context = {"form": form, "length": trials.TRY_LENGTH, "links": slots.try_links.render(request)}
    return render(request, "driving/tries/start.html", context, status=status)


@never_cache
def cross(request: HttpRequest, key: str) -> HttpResponse:
    if (drive := _try(key)) is None:
        return _gone(request)
    if crossings.is_over(drive):
        return redirect("driving:summary", key)
    if request.method != "POST":
        return render(request, "driving/tries/cross.html", crossings.context(drive))
    if again := crossings.submit(drive, request.POST):
        return render(request, "driving/tries/cross.html", again, status=422)
    return redirect("driving:cross", key)


@never_cache
@require_safe
def summary(request: HttpRequest, key: str) -> HttpResponse:
    if (drive := _try(key)) is None:
        return _gone(request)
    rated = drive.trials.filter(rated_at__isnull=False).defer("track", "frames")
    rows = [(trial, describing.ending(trial), _terms(trial, drive.scale)) for trial in rated]
    context = {"drive": drive, "rows": rows, "is_over": len(rows) == drive.length}
    return render(request, "driving/tries/summary.html", context)


@never_cache
@require_safe
def replay(request: HttpRequest, key: str, number: int) -> HttpResponse:
    if (drive := _try(key)) is None:
        return _gone(request)
    trial = get_object_or_404(drive.trials, number=number, state=Trial.State.FINISHED)
    context = {"drive": drive, "trial": trial, **replays.context(request, trial)}
    return render(request, "driving/tries/replay.html", context)


def _try(key: str) -> Drive | None:
    return Drive.objects.filter(key=key, organisation=None).first()


def _gone(request: HttpRequest) -> HttpResponse:
    return link_is_spent(request, _("A try of the crossing is kept for one day."))


def _terms(trial: Trial, scale: str) -> list[tuple[str, int, object]]:
    """For each term: its name, the car's level, and the words of the rating."""
    names = {"speed": _("Speed"), "position": _("Progress"), "steering": _("Smooth steering")}
    ratings = trial.ratings or {}
    return [
        (name, getattr(trial.levels, term), WORDS[scale][term][ratings[term] + 3])
        for term, name in names.items()
    ]
