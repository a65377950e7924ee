"""A model so plain that every figure on a page can be worked out by hand."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from django.urls import reverse

from foundation.parameters import choice, number, switch
from lab.engine.model import Course, Measure, Model, Outcome, Plot, Preset, Sheet
from lab.engine.tables import Columns, require
from tests.foundation.access.factories import make_member, make_organisation, signed_in


@dataclass(frozen=True)
class Settings:
    times: int = number(1, 0, 10_000, "Times")
    sign: str = choice("plus", {"plus": "Upwards", "minus": "Downwards"}, "Direction")
    title: bool = switch(False, "Named like a field of the form", advanced=True)


def read(files):
    return Columns(files, require(files, "amounts"), {"amount": ()}).numbers("amount")


def add_up(settings, amounts, seed, progress):
    progress(1, 2)
    total = sum(amounts) * settings.times * (1 if settings.sign == "plus" else -1)
    return Outcome(
        {"total": total, "share": settings.times / 8, "noise": seed % 7},
        {"growth": Course([1, 2], {"total": [total / 2, total]})},
        {"zebra": total, "ant": seed},
        {"rows": Sheet(["n", "note"], lambda: ((n, "=1+1") for n in range(settings.times)))},
    )


TOY = Model(
    name="teams",
    title="Adding up",
    question="What is the sum?",
    settings=Settings,
    tables={"amounts": "amount"},
    example=lambda: {"amounts.csv": b"amount\n1\n2\n"},
    read=read,
    seconds=lambda settings, _amounts: settings.times,
    run=add_up,
    measures={
        "total": Measure("Total", "All of it.", decimals=1),
        "share": Measure("Eighths", is_share=True),
        "noise": Measure("Noise"),
        "never": Measure("Never there"),
    },
    plots={"growth": Plot("Growth", "Step", Measure("So far"), {"total": "Sum"})},
    presets={"three": Preset("Three sizes", {"sign": "minus"}, {"times": [1, 2, 4]}, 2)},
)


class Desk:
    """An organiser at the toy model's form."""

    def __init__(self):
        self.organisation = make_organisation()
        self.user = make_member(self.organisation)
        self.client = signed_in(self.user)

    def url(self, name, *further):
        return reverse(f"lab:{name}", args=[self.organisation.slug, *further])

    def form(self, **query):
        return self.client.get(self.url("new_teams"), query)

    def send(self, page=None, **changes):
        """The form as the page filled it in."""
        page = page or self.form()
        form = page.context["form"]
        shown = {f.name: f.value() for f in form if f.name != "uploads" and f.value() is not None}
        address = f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"
        return self.client.post(address, shown | changes, follow=True)

    @property
    def runs(self):
        return self.organisation.lab_runs


@pytest.fixture
def desk(db, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "files"
    monkeypatch.setitem(sys.modules, "lab.teams.engine.model", SimpleNamespace(MODEL=TOY))
    page = SimpleNamespace(context=lambda _request, detail: {"keys": list(detail)})
    monkeypatch.setitem(sys.modules, "lab.teams.page", page)
    monkeypatch.setattr(
        "lab.views.results.render_to_string", lambda _name, given, _request: repr(given["keys"])
    )
    return Desk()
