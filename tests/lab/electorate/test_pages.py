"""From a population's page to its simulated vote."""

import csv
import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.elections.factories import Vote
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.lab.site.making import finished_run

LOCAL = "title,cost,neighbourhood\n<b>Quay</b>,10,riverside\nSquare,10,Old Town\n"


class Desk:
    def __init__(self):
        self.organisation = make_organisation()
        self.client = signed_in(make_member(self.organisation))
        self.run = finished_run(self.organisation, "population", settings={"people": 300}, seed=7)

    def form(self, run=None):
        page = self.client.get((run or self.run).case_url(1))
        return self.client.get(re.search(r'href="([^"]+)">Simulate a(nother)? vote', page.text)[1])

    def send(self, page=None, options=None, **changes):
        page = page or self.form()
        shown = {f.name: f.value() for f in page.context["form"] if f.value() is not None}
        if options:
            upload = SimpleUploadedFile("Our ideas.CSV", options.encode())
            shown |= {"source": "table", "table": upload}
        return self.client.post(page.request["PATH_INFO"], shown | changes, follow=True)

    @property
    def latest(self):
        return self.organisation.lab_runs.first()

    def options(self):
        return [option["title"] for option in self.latest.cases.get().detail["vote"]["options"]]


@pytest.fixture
def desk(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Desk()


def sheet(run, name):
    (file,) = (file for file in run.stored() if file.name.endswith(f"{name}.csv"))
    return list(csv.DictReader(file.path.read_text("utf-8-sig").splitlines()))


def cells_of(page, title, label):
    table = page.text.split(f'<caption class="visually-hidden">{title}</caption>')[1]
    row = table.split(f'<th scope="row">{html.escape(label)}')[1].split("</tr>")[0]
    return dict(re.findall(r'data-label="([^"]+)">([^<]*)<', row))


def test_the_same_people_vote_once_however_often_the_form_is_sent(desk):
    form = desk.form()
    for _twice in range(2):
        page = desk.send(form, talk="all")
    assert desk.organisation.lab_runs.count() == 2
    assert sheet(desk.latest, "people") == sheet(desk.run, "people")
    assert "These preferences are assumed" in page.text
    assert "The options are made up too" in page.text
    assert cells_of(page, "Voters with nothing that they wanted before talking", "Mixed groups")

    asked = desk.client.get(desk.latest.case_url(1), {"talk": "large", "by": "2"})
    division = desk.latest.cases.get().detail["vote"]["divisions"][2]
    wanted = {"talk": "large", "rule": "mes", "attribute": division["name"]}
    row = next(
        row
        for row in sheet(desk.latest, "vote_groups")
        if wanted.items() <= row.items() and int(row["voters"])
    )
    shown = cells_of(asked, "Spending per voter", row["group"])
    assert shown["Equal Shares"] == f"{float(row['spending']):,.2f}"
    assert desk.client.get(desk.latest.case_url(1), {"talk": "x", "by": "0"}).status_code == 200


def test_an_uploaded_table_is_voted_on_and_can_be_kept_or_dropped(desk):
    page = desk.send(options=LOCAL, turnout=1, home_pull=10)
    assert "<b>Quay" not in page.text
    assert cells_of(page, "Satisfaction", "Riverside")["Most votes"] == "100%"
    assert cells_of(page, "Voters with nothing", "Old Town")["Most votes"] == "100%"
    assert cells_of(page, "Spent there", "Riverside")["Most votes"] == "10"

    desk.send(desk.form(desk.latest), vote="seats", vote_seats=1)
    assert desk.options() == ["<b>Quay</b>", "Square"]
    desk.send(desk.form(desk.latest), LOCAL, source="made_up", vote_options=3)
    assert desk.options() == ["#1", "#2", "#3"]


def test_one_of_our_votes_gives_its_options_and_terms(desk):
    contest = Vote(desk.organisation, codes=1, max_choices=2).contest
    contest.options.filter(key="Bench").update(withdrawn=True)
    contest.options.filter(key="Pool").update(district="Harbour")
    ours = {"source": "contest", "contest": contest.pk, "vote": "seats"}
    assert "has no neighbourhood “Harbour”" in desk.send(**ours).text

    desk.send(vote_anywhere=True, **ours)
    assert desk.options() == ["Pool", "Park", "Café"]
    assert [desk.latest.settings[key] for key in ("vote", "vote_budget", "ballot_size")] == [
        "budget",
        100,
        2,
    ]
    theirs = Vote(make_organisation(), codes=1).contest
    assert desk.send(source="contest", contest=theirs.pk).status_code == 422


def test_a_refusal_says_why_and_starts_nothing(desk):
    form = desk.form()
    for changes, message in (
        ({"source": "table"}, "Choose the file"),
        ({"options": LOCAL.replace("Old Town", "Old Twon")}, "The closest is “Old Town”"),
        ({"options": LOCAL, "vote_budget": 5}, "Your file was not kept"),
        ({"turnout": 2}, "from 0.001 to 1"),
    ):
        page = desk.send(form, **changes)
        assert (page.status_code, message in page.text) == (422, True)
    assert desk.latest == desk.run


def test_only_a_population_can_vote(desk):
    desk.organisation.lab_runs.update(model_name="schools")
    url = reverse("lab:electorate", args=[desk.organisation.slug, desk.run.key, 1])
    assert desk.client.get(url).status_code == 404
