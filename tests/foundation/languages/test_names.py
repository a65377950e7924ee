"""Names that have no row of their own: each is read in translation and stored as written."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from allocations.engine.kinds import KINDS
from allocations.views.guards import page_of
from comfort.models import Building
from elections.models import Commitment, Option
from foundation.access.permissions import Role
from negotiation.actions.stating import commit
from negotiation.engine.scenario import Domain, Issue
from negotiation.models import Case
from tests.allocations import factories as plans
from tests.budgets.factories import make_process, make_proposal, staff_client
from tests.elections.factories import Booth, Vote, boxes_on
from tests.elections.series.factories import Club
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.foundation.languages.translating import assert_reads, read, translate
from tests.negotiation import factories as cases

pytestmark = pytest.mark.django_db
PLACES = {"Greenery": "Zieleń", "Sport": "Ruch & zdrowie", "Riverside": "Nadrzecze"}


def owner_of(organisation):
    return signed_in(make_member(organisation, Role.OWNER))


def vote_with_names(**contest):
    vote = Vote(codes=4, **contest)
    options = vote.contest.options
    options.filter(key__in=["Park", "Bench"]).update(categories=["Greenery"])
    options.filter(key="Pool").update(categories=["Sport"], district="Riverside")
    return vote


def test_a_ballot_is_read_and_searched_in_translation_at_no_further_query():
    queries = []
    for words in ({}, PLACES):
        vote = vote_with_names()
        if words:
            translate(vote.staff(), vote.manage("languages"), words)
        booth = Booth(vote.open())
        with CaptureQueriesContext(connection) as made:
            page = read(vote.url("ballot"), "pl", booth.client)
        queries.append(len(made))
    assert queries[0] == queries[1]
    assert_reads(page, PLACES)
    assert '<option value="Greenery">Zieleń<' in page
    assert 'data-category="Sport" lang="en">Sport<' in read(vote.url("ballot"), "de", booth.client)
    booth.client.get("/?lang=pl")
    found = booth.send(do="search", words="zielen").text
    assert "<span data-shown>2</span>" in found
    assert sorted(boxes_on(booth.send("Park", do="search", category="Sport"), " checked")) == [
        "Park"
    ]
    fixed = json.loads(Commitment.objects.get(election=vote.election).text)
    assert fixed["translations"] == [{"texts": {"pl": {"names": PLACES}}}]


def test_the_reason_that_names_a_category():
    vote = vote_with_names(rule="greedy", category_limits={"Greenery": "45"})
    translate(vote.staff(), vote.manage("languages"), PLACES)
    vote.open().cast("Park Bench", "Park").close().publish()
    bench = Option.objects.get(key="Bench")
    why = reverse("explanations:option", args=[vote.election.key, vote.contest.pk, bench.pk])
    page = read(why, "pl")
    assert "„Zieleń”" in page
    assert_reads(page, {"Greenery": "Zieleń"})


@pytest.mark.parametrize("words", [{"Greenery": "sport"}, {"Greenery": "To", "Sport": "To"}])
def test_two_names_in_one_list_cannot_read_the_same(words):
    vote = vote_with_names()
    response = translate(vote.staff(), vote.manage("languages"), words)
    assert response.status_code == 422
    assert "would read the same" in response.text
    vote.election.refresh_from_db()
    assert vote.election.translations == {}


def test_a_budget_years_topics_and_districts():
    process = make_process(categories=["Greenery", "Sport"])
    district = process.districts.create(name="Riverside")
    make_proposal(process, category="Greenery", district=district)
    translate(staff_client(process), process.url("languages"), PLACES)
    assert_reads(read(process.url("proposals") + "?category=Greenery", "pl"), PLACES)
    assert '<span lang="en">Riverside</span>' in read(process.url("proposals"), "fr")


def test_a_series_keeps_its_translations_from_round_to_round():
    club = Club().open()
    words = {"Lunch": "Obiad", "Pizza": "Placek", "Sushi": "Ryż <i>"}
    translate(club.office(), club.staff_url("languages"), words)
    club.vote(Ada="Pizza", Ben="Pizza", Cy="Sushi").close().open()
    ada = club.browser("Ada")
    assert_reads(read(club.url("home"), "pl", ada), words)
    why_not = club.url("decision", 1) + f"?why-not={club.option('Sushi').pk}"
    assert_reads(read(why_not, "pl", ada), words)
    assert club.winners == ["Pizza"]


def test_a_building_and_its_zones():
    building = Building.objects.create(
        organisation=make_organisation(), name="Town hall", timezone="UTC"
    )
    building.zones.create(name="North wing")
    words = {"Town hall": "Ratusz", "North wing": "Skrzydło północne"}
    address = reverse("comfort:languages", args=[building.organisation.slug, building.key])
    translate(owner_of(building.organisation), address, words)
    assert_reads(read(reverse("comfort:profile", args=[building.key]), "pl"), words)


def translated_case(words, **fields):
    case = cases.make_case(phase=Case.Phase.DRAFT, **fields)
    staff = owner_of(case.organisation)
    address = reverse("negotiation:languages", args=[case.organisation.slug, case.key])
    assert translate(staff, address, words).status_code == 302
    Case.objects.update(phase=Case.Phase.STATING)
    case.refresh_from_db()
    return case, staff, address


def test_a_mediation_is_fixed_at_its_opening_and_recorded_as_written():
    words = {"A new job": "Nowa praca", "Pay": "Płaca", "Leave": "Urlop", "High": "Wysoka"}
    case, staff, address = translated_case(words)
    ada, ben = case.parties.all()
    assert_reads(read(case.get_absolute_url(), "pl", cases.client_of(ada)), words)
    assert staff.post(address + "?into=pl", {"written_in": "de"}).status_code == 302
    assert Case.objects.get().translations["from"] == "en"

    commit(ada, cases.WORKER.to_json())
    commit(ben, cases.BOSS.to_json())
    assert_reads(read(case.get_absolute_url(), "pl", cases.client_of(ada)), words)
    case.mediation.suggestions.get().backers.set([ada, ben])
    Case.objects.update(phase=Case.Phase.AGREED)
    record = read(
        reverse("negotiation:record", args=[case.organisation.slug, case.key]), "pl", staff
    )
    assert ["Pay", "High"] in json.loads(record)["deal"]


def test_the_places_of_a_choice():
    words = {"Lake": "Jezioro", "Hills": "Góry"}
    domain = Domain((Issue("Options", tuple(words)),))
    case, _staff, _address = translated_case(words, kind="choice", domain=domain)
    assert_reads(read(case.get_absolute_url(), "pl", cases.client_of(case.parties.first())), words)


@pytest.mark.parametrize("kind", ["seating", "tasks", "routing", "scheduling"])
def test_a_plan_its_questions_and_an_answer(kind):
    allocation = plans.make_allocation(kind=kind)
    things = {
        row[s.columns[0].name] for s in KINDS[kind].sheets[1:2] for row in allocation.data[s.name]
    }
    assert things <= set(allocation.names())
    assert not {person.name for person in allocation.people.all()} & set(allocation.names())
    words = {name: f"Nazwa{number}" for number, name in enumerate(allocation.names())}
    translate(owner_of(allocation.organisation), page_of(allocation, "languages"), words)
    client = plans.client_of(allocation.people.first())
    page = read(allocation.get_absolute_url(), "pl", client)
    assert_reads(page, words)
    if kind == "tasks":
        question = re.search(r'<a href="([^"]*\?ask=[^"]*)"', page)[1].replace("&amp;", "&")
        wishes = reverse("allocations:wishes", args=[allocation.key])
        for address in (wishes, client.post(question)["Location"]):
            page = read(address, "pl", client)
            assert "Nazwa" in page
            assert_reads(page, dict.fromkeys(words, ""))
