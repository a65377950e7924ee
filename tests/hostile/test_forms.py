"""No value in a form, query or address ends in a server error or a job's traceback."""

import pytest
from django.http import HttpResponse
from django.test import Client

from foundation.access.views.signing_in import SignIn
from studies import ready_made
from studies.bots.running import send_bots
from tests.elections.factories import Booth, Vote
from tests.hostile.awkward import EFFORT, ROOT, noting_faults, report
from tests.hostile.filling import Filler
from tests.hostile.pages import Form, forms_and_links
from tests.hostile.site import Visitor, address_of, parts, set_up, take_part
from tests.studies.factories import Trial
from tests.url_walk import ANYONE

pytestmark = pytest.mark.django_db
STUDIES = sorted(file.stem for file in (ROOT / "studies/ready_made").glob("*.yaml"))


@pytest.fixture
def filler(monkeypatch, caplog):
    yield (filler := Filler(monkeypatch))
    for record in caplog.get_records("call"):
        if record.exc_info and record.name.startswith("foundation.jobs"):
            with noting_faults(filler.faults, "a job"):
                raise record.exc_info[1]
    assert filler.counts["requests"]
    assert not filler.faults, report(filler.faults)


@pytest.fixture
def each_post_is_tried_first(filler, monkeypatch):
    """Reaches the forms that lie deep in a journey, with valid values in their other fields."""
    post = Client.post

    def trying(client, path, data=None, *more, **options):
        with monkeypatch.context() as patch:
            patch.setattr(Client, "post", post)
            values = dict(data.lists()) if hasattr(data, "lists") else data or {}
            filler.try_form(Visitor(client), Form("post", path, values))
        return post(client, path, data, *more, **options)

    return lambda: monkeypatch.setattr(Client, "post", trying)


def try_page(filler, visitor, url):
    forms = [Form(url.method, address_of(url), dict(url.data))]
    if url.method == "get":
        with visitor.undone():
            forms += forms_and_links(visitor.open(address_of(url)))[0]
    for form in reversed(forms):
        filler.try_form(visitor, form)


@pytest.mark.parametrize("part", parts("elections.record", "budgets.proposing"))
def test_pages(part, filler, monkeypatch):
    visitor, urls = set_up(part)
    for url in urls:
        try_page(filler, visitor, url)
        if url.kwargs.keys() - {"org"}:
            form = Form(url.method, address_of(url), url.data)
            filler.try_address(visitor, form, list(url.kwargs.values())[-1])
    take_part(monkeypatch)
    for url in urls:
        if url.who == ANYONE:
            try_page(filler, visitor, url)


def test_a_voters_journey(each_post_is_tried_first):
    vote = Vote().open()
    each_post_is_tried_first()
    assert "receipt" in Booth(vote).send("Pool").text


@pytest.mark.parametrize("name", STUDIES if EFFORT > 1 else ["comfort"])
def test_a_participants_journey(name, each_post_is_tried_first):
    design = ready_made.load(name).model_dump(mode="json")
    trial = Trial(*design.pop("steps"), **design)
    each_post_is_tried_first()
    send_bots(trial.version, 1, seed=1)
    assert trial.study.participants.exists()


def test_a_careless_view_is_noticed(monkeypatch):
    filler = Filler(monkeypatch)
    monkeypatch.setattr(filler, "_values_for", lambda _kind: ["²"])
    monkeypatch.setattr(
        SignIn, "post", lambda _, request: HttpResponse(int(request.POST.get("n", 1)))
    )
    filler.try_form(Visitor(Client()), Form("post", "/sign-in/"))
    assert "ValueError" in report(filler.faults)
