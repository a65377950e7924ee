from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext

from elections.models import Series
from elections.series.guards import organiser_view
from elections.views.pages import page
from elections.virtual import describing
from elections.virtual.features import features_of, is_described
from elections.virtual.forms import FeatureForm, FeatureNameForm, OptionForm
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in


def _address(series: Series, name: str = "features", *further: object) -> str:
    return reverse(f"virtual:{name}", args=[series.organisation.slug, series.key, *further])


def _page(request: StaffRequest, series: Series, name: str, **context: object) -> HttpResponse:
    context |= {"series": series, "organisation": series.organisation, "back": _address(series)}
    return page(request, f"virtual/{name}", None, **context)


@organiser_view
def features(request: StaffRequest, series: Series) -> HttpResponse:
    form = FeatureForm(posted(request))
    if form.is_valid():
        with refusal_in(form):
            describing.add_feature(series, request.user, **form.cleaned_data)
            return redirect(_address(series))
    found = features_of(series)
    options = sorted(series.options.all(), key=lambda option: is_described(option, series))
    shown = Paginator(options, 50).get_page(request.GET.get("page"))
    rows = [(o, [(f.name, f.shown(o.features.get(f.key))) for f in found]) for o in shown]
    return _page(request, series, "features", form=form, features=found, rows=rows, pages=shown)


@organiser_view
def feature(request: StaffRequest, series: Series, feature: str) -> HttpResponse:
    found = next((each for each in features_of(series) if each.key == feature), None)
    if found is None:
        return redirect(_address(series))
    if "remove" in request.POST:
        describing.remove_feature(series, request.user, found)
        return redirect(_address(series))
    form = FeatureNameForm(posted(request), initial={"name": found.name})
    if form.is_valid():
        with refusal_in(form, "name"):
            describing.rename_feature(series, request.user, found, form.cleaned_data["name"])
            return redirect(_address(series))
    return _page(request, series, "feature", form=form, feature=found)


@organiser_view
def option(request: StaffRequest, series: Series, option: int) -> HttpResponse:
    found = get_object_or_404(series.options, pk=option)
    form = OptionForm(posted(request), series, found)
    if form.is_valid():
        with refusal_in(form):
            describing.describe_option(series, request.user, found, form.profile())
            messages.success(request, gettext("Saved “%(name)s”.") % {"name": found.name})
            due = next((o for o in series.options.all() if not is_described(o, series)), None)
            return redirect(_address(series, "option", due.pk) if due else _address(series))
    return _page(request, series, "option", form=form, option=found)
