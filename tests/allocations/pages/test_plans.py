import json
import re
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from allocations import demo, drawing, lists, personal_data
from allocations.actions import erasing, inviting, publishing, setting_up, solving, wishing
from allocations.drawing import figures
from allocations.drawing.parts import Entry
from allocations.engine.kinds import KINDS
from allocations.engine.reading import read_problem
from allocations.engine.solving import Plan, solve
from allocations.forms.wishes import WishesForm
from allocations.models import Allocation, Person, Version
from allocations.passes import link_of
from allocations.views import showing
from allocations.views.guards import page_of
from foundation.messages import InputError
from foundation.personal_data import HOLDINGS
from tests.allocations.factories import client_of, make_allocation
from tests.foundation.access.factories import make_member, make_organisation, signed_in

pytestmark = pytest.mark.django_db

VAN = {
    "kind": "knapsack",
    "capacity": 10,
    "items": [
        {"agent": "Ada", "item": "Tent", "size": 4, "utility": 7},
        {"agent": "Ben", "item": "Stove", "size": 7, "utility": 9},
    ],
}


@pytest.fixture
def town():
    return make_organisation()


@pytest.fixture
def staff(town):
    return signed_in(make_member(town))


def own(person, name):
    return reverse(f"allocations:{name}", args=[person.allocation.key])


def as_shown(form):
    """What a browser would send for an untouched form."""
    return {f.name: "" if f.value() is None else f.value() for f in form if f.value() is not False}


def edit(staff, allocation, name, changes):
    page = page_of(allocation, "type_list", name)
    return staff.post(page, as_shown(staff.get(page).context["form"]) | changes)


def upload(staff, allocation, name, content, filename="list.csv"):
    file = SimpleUploadedFile(filename, content)
    return staff.post(page_of(allocation, "upload", name), {"file": file})


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_goes_from_its_sample_files_to_a_plan_that_people_can_question(
    town, staff, kind
):
    example = setting_up.example_of(KINDS[kind])
    new = {c.name: example[c.name] for c in KINDS[kind].settings} | {"title": "T", "key": "a" * 12}
    for _double_click in range(2):
        staff.post(reverse("allocations:create", args=[town.slug]) + f"?kind={kind}", new)
    allocation = town.allocations.get()
    for sheet in KINDS[kind].sheets:
        sample = staff.get(page_of(allocation, "list_file", sheet.name, "csv") + "?sample")
        assert upload(staff, allocation, sheet.name, sample.getvalue()).status_code == 302
    assert staff.get(page_of(allocation, "problem_file")).json() == example

    person = Allocation.objects.get().people.first()
    client = client_of(person)
    assert client.post(own(person, "wishes"), as_shown(WishesForm(person, None))).status_code == 302
    assert Allocation.objects.get().revision == person.allocation.revision

    staff.post(page_of(allocation, "solve"))
    assert "not ready yet" in client.get(own(person, "mine")).text
    assert client.get(own(person, "mine") + "plan.csv").status_code == 404
    staff.post(page_of(allocation, "publish", allocation.versions.get().pk))
    page = client.get(own(person, "mine")).text
    assert f"plan--{kind}" in page
    assert "That has been proved" in page


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawing_offers_only_what_the_viewer_lacks(kind):
    problem = read_problem(KINDS[kind].example)
    plan, offered = solve(problem), 0
    for name in problem.names:
        asked = []
        drawing.draw(problem, plan, viewer=name, link=lambda q, asked=asked: asked.append(q) or "#")
        still_open = problem.open_questions(name, plan.chosen)
        assert all(question in still_open for question in asked)
        offered += len(asked)
    assert offered


@pytest.mark.parametrize("has_own_drawing", [True, False])
def test_a_drawing_keeps_text_as_text_and_hides_private_numbers(monkeypatch, has_own_drawing):
    if not has_own_drawing:
        monkeypatch.delitem(drawing.DRAWERS, "knapsack")
    item = {"agent": "<i>", "item": "<b>Tent", "size": 1, "utility": 987654}
    problem = read_problem(VAN | {"items": [item]})
    plan = solve(problem)
    html = drawing.draw(problem, plan, viewer="<i>", before=replace(plan, chosen=frozenset()))
    assert "&lt;b&gt;Tent" in html
    assert "plan__entry--changed" in html
    assert not re.search("<b>|<i>|987654", html)


def test_an_item_takes_its_share_of_the_drawn_store():
    floor, *boxes = figures.store([(Entry("x"), size) for size in (5, 3, 1)], 12).shapes
    shares = [box.size * box.height / (floor.size * floor.height) for box in boxes]
    assert shares == pytest.approx([5 / 12, 3 / 12, 1 / 12], abs=0.001)


def test_a_persons_rows_replace_the_organisers_and_stay_on_one_scale(town):
    allocation = make_allocation(town, data=VAN, published=False)
    ada = allocation.people.get(name="Ada")
    form = {"items-0-item": "Canoe", "items-0-size": "6.5", "items-0-utility": "11"}
    refused = client_of(ada).post(own(ada, "wishes"), form)
    assert "less than or equal to 10" in refused.text
    assert 'value="Canoe"' in refused.text
    client_of(ada).post(
        own(ada, "wishes"), form | {"items-0-utility": "10", "items-0-agent": "Ben"}
    )
    assert set(lists.problem_of(allocation).items) == {
        ("Ada", "Canoe", Fraction(13, 2), 10),
        ("Ben", "Stove", 7, 9),
    }


def test_people_are_told_the_room_in_all_and_asked_to_share_only_numbers_that_they_give(town):
    def page(**problem):
        ada = make_allocation(town, published=False, **problem).people.get(name="Ada")
        return client_of(ada).get(own(ada, "wishes")).text

    van, routes = page(data=VAN | {"capacity": "10.5"}), page(kind="routing")
    assert "Room in all: <strong>10.5</strong>" in van
    assert "may see my numbers" in van
    assert "may see my numbers" not in routes


def test_among_many_guests_people_name_the_few_they_care_about(town):
    guests = ["Ada", "Benedict", *(f"Guest {n}" for n in range(118))]
    data = {"kind": "seating", "guests": guests, "tables": [{"table": "Hall", "seats": 120}]}
    ada = make_allocation(town, data=data, published=False).people.get(name="Ada")
    assert len(WishesForm(ada, None).fields) == 11

    def post(friend):
        form = {"friendships-0-friend": friend, "friendships-0-level": "4"}
        return client_of(ada).post(own(ada, "wishes"), form).text

    assert "Is it “Benedict”?" in post("Benedikt")
    assert "themselves" in post("ada")
    post("benedict")
    ada.refresh_from_db()
    assert ada.wishes == {"friendships": [{"guest": "Ada", "friend": "Benedict", "level": 4}]}


def test_a_bad_list_is_refused_with_its_cause_and_changes_nothing(town, staff):
    allocation = make_allocation(town, published=False)
    for cause, response in {
        "Is it “Cleo”?": upload(staff, allocation, "apart", b"guest,other\nAda,Cloe"),
        "listed twice": edit(staff, allocation, "tables", {"tables-1-table": "rose"}),
        "empty the whole row": edit(staff, allocation, "tables", {"tables-2-table": "Iris"}),
        "takes out Rose": edit(staff, allocation, "tables", {"tables-0-remove": "on"}),
        "takes out Ben": edit(staff, allocation, "guests", {"names": "Ada\nCleo\nDev\nEli\nFay"}),
        "has changed since": edit(staff, allocation, "tables", {"tables-0-seats": 9, "seen": "x"}),
    }.items():
        assert cause in response.text
    assert Allocation.objects.get().data == allocation.data
    assert allocation.people.count() == 6


def test_taking_somebody_out_or_renaming_them_reaches_everybodys_wishes(town, staff):
    allocation = make_allocation(town, published=False)
    ada, cleo = allocation.people.filter(name__in=["Ada", "Cleo"])
    friends = [{"friend": "Ben", "level": 2}, {"friend": "Cleo", "level": 3}]
    wishing.save_wishes(ada, {"friendships": friends}, shares_numbers=False)
    edit(staff, allocation, "guests", {"names": "Ada\nCleo\nDev\nEli\nFay", "may_lose": "on"})
    page = page_of(allocation, "person", cleo.pk)
    assert "on the list already" in staff.post(page, {"name": "dev"}).text
    staff.post(page, {"name": "Chloe"})
    allocation.refresh_from_db()
    problem = lists.problem_of(allocation)
    assert [row for row in problem.friendships if row.guest == "Ada"] == [("Ada", "Chloe", 3)]
    assert problem.apart == ()
    assert link_of(allocation.people.get(name="Chloe")) == link_of(cleo)


def test_a_clash_is_put_in_words_until_the_set_up_changes(town, staff):
    allocation = make_allocation(town, published=False)
    upload(staff, allocation, "apart", b"guest;other\nEli;Fay")
    page = staff.post(page_of(allocation, "solve"), follow=True)
    assert "Eli must sit apart from Fay." in page.text
    assert "Eli must sit with Fay." in page.text
    assert "Ben" not in str(page.context["clash"])
    edit(staff, allocation, "apart", {"apart-0-remove": "on"})
    assert "No plan is possible" not in staff.get(page_of(allocation)).text


def test_a_plan_that_is_out_of_date_is_neither_published_nor_adopted_nor_stored(town, monkeypatch):
    allocation = make_allocation(town, data=VAN)
    first = allocation.published
    tent = Plan(frozenset({("Ada", "Tent")}), Fraction(7), Fraction(7), proved=True)
    with pytest.raises(InputError, match="closed"):
        wishing.save_wishes(allocation.people.first(), {"items": []}, shares_numbers=False)
    second = publishing.adopt(first, tent, None)
    assert (second.plan.proved, second.plan.bound) == (False, 9)
    with pytest.raises(InputError, match="Another plan"):
        publishing.adopt(first, tent, None)

    def change_meanwhile(*_):
        setting_up.change_details(allocation, None, "Van", "", {"capacity": 11})
        return tent

    monkeypatch.setattr(solving, "_best", change_meanwhile)
    with pytest.raises(InputError, match="while the plan was being made"):
        solving.run(None, allocation.pk, 1, "quality")
    with pytest.raises(InputError, match="have changed"):
        publishing.adopt(second, first.plan, None)
    with pytest.raises(InputError, match="has changed"):
        publishing.publish(allocation, None, first.pk)
    assert allocation.versions.count() == 2


def test_a_late_change_moves_as_little_as_asked(town, staff):
    allocation = make_allocation(town, data=VAN)
    upload(staff, allocation, "items", b"agent,item,size,utility\nAda,Tent,4,20\nBen,Stove,7,9")
    for aim, packed in ("changes", ("Ben", "Stove")), ("quality", ("Ada", "Tent")):
        staff.post(page_of(allocation, "solve"), {"aim": aim})
        assert allocation.versions.first().plan.chosen == {packed}
    assert Allocation.objects.get().published.plan.chosen == {("Ben", "Stove")}


@pytest.mark.parametrize("kind", KINDS)
def test_erasure_leaves_a_plan_without_the_name_and_a_new_one_can_be_made(town, kind):
    allocation = make_allocation(town, kind)
    person = allocation.people.all()[1]
    name, sheet = person.name, allocation.declaration.sheets[0]
    setting_up.rename(person, None, "Zebedee")
    setting_up.add_addresses(allocation, None, {"Zebedee": "z@example.org"})
    holding = HOLDINGS["allocations"]
    assert [record["Name"] for record in holding.export(town, "z@example.org")] == ["Zebedee"]
    holding.erase(town, "z@example.org")
    stored = [list(model.objects.values()) for model in (Allocation, Person, Version)]
    assert not re.search(f'"{name}"|Zebedee|z@example', json.dumps(stored, default=str))
    allocation.refresh_from_db()
    kept = allocation.published
    assert f"Erased person {person.pk}" in kept.problem.names
    assert "Ada" in drawing.draw(kept.problem, kept.plan)

    rows = allocation.data[sheet.name]
    newcomer = KINDS[kind].example[sheet.name][1] | {sheet.columns[0].name: "Newcomer"}
    setting_up.save_list(allocation, None, sheet, [*rows, newcomer])
    for aim in ("changes", "quality"):
        solving.run(None, allocation.pk, 5, aim)
        draft = allocation.versions.get(published_at=None)
        assert not draft.problem.broken(draft.plan.chosen)
    assert draft.plan.value == solve(draft.problem).value


def test_erasing_the_last_person_and_retention_leave_no_plan(town):
    alone = make_allocation(town, data=VAN | {"items": VAN["items"][:1]})
    erasing.erase(alone.people.get())
    make_allocation(town, data=VAN)
    assert personal_data.sweep(town, timezone.now() - timedelta(days=1)) == 0
    assert personal_data.sweep(town, timezone.now()) == 2
    assert not Version.objects.exists()
    assert "Ada" not in str(list(Allocation.objects.values()))


def test_a_mailed_link_opens_one_page_until_it_is_replaced(town, staff, smtp_server):
    allocation = make_allocation(town, data=VAN, published=False)
    staff.post(page_of(allocation, "addresses"), {"people": "ada <ADA@example.org>"})
    for _double_click in range(2):
        staff.post(page_of(allocation, "people"), {"mail": ""})
    assert len(smtp_server.messages) == 1
    ada, browser = allocation.people.get(name="Ada"), Client()
    code = {"code": link_of(ada).partition("#")[2]}
    assert "Private page for Ada" in browser.post(own(ada, "join"), code, follow=True).text
    inviting.change_person(ada, None, "other@example.org", renew=False)
    assert browser.get(own(ada, "wishes")).url == own(ada, "join")
    assert "not right" in browser.post(own(ada, "join"), code).text


def test_the_demo_fills_once(town):
    user = make_member(town)
    demo.fill(town, user)
    [link] = demo.examples(town).values()
    demo.fill(town, user)
    assert list(demo.examples(town).values()) == [link]
    assert town.allocations.count() == len(KINDS)


def test_an_adopted_plans_gap_does_not_give_away_a_number():
    allocation = make_allocation(kind="knapsack", data=VAN)
    tent = replace(allocation.versions.get().plan, chosen=frozenset({("Ada", "Tent")}))
    publishing.adopt(allocation.versions.get(), tent, None)
    ada = Person.objects.get(name="Ada")
    # From her own 7, this would tell her that Ben's stove is worth 9.
    assert "within 23%" in showing.standing(ada.allocation.published)
    assert "within 23%" not in client_of(ada).get(own(ada, "mine")).text
