import re

import pytest
from django.urls import reverse

from foundation.access.permissions import Role
from foundation.jobs.models import Job
from foundation.messages import InputError
from negotiation.actions import planning, stating
from negotiation.engine.scenario import Domain, Issue
from negotiation.kinds import KINDS
from negotiation.models import Case
from tests.foundation.access.factories import make_member
from tests.negotiation.factories import client_of, make_case

pytestmark = pytest.mark.django_db
THINGS = Domain((Issue("Things", ("Piano", "Clock", "Boat", "<b>Vase</b>")),))
HEIRS = [[600, 100, 50, 50], [500, 300, 20, 200], [100, 100, 700, 10]]


def listed(kind, points, people=None, **fields):
    names = ["Ada", "Ben", "Cy", *(f"Person {n}" for n in range(20))][: people or len(points)]
    stated = [{"points": row} for row in points]
    return make_case(domain=THINGS, kind=kind, names=names, stated=stated, **fields)


def visit(party, page="plans", **data):
    client, url = client_of(party), reverse(f"negotiation:{page}", args=[party.case.key])
    return client.post(url, data) if data else client.get(url)


def read(party, page="plans"):
    return plain(visit(party, page))


def plain(response):
    assert response.status_code == 200
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"|data-follow="\S+"', "", response.text)


def phase(case):
    case.refresh_from_db()
    return case.phase


def test_points_are_kept_through_errors_and_freeze_only_when_sent():
    ada = listed("division", [], people=2).parties.first()
    assert visit(ada, "score", do="save", item0="77").status_code == 204
    assert 'value="77"' in read(ada, "score")
    refused = visit(ada, "score", do="commit", item0="77", item1="1001")
    assert refused.status_code == 422
    assert "from 0 to 1000" in refused.text
    assert 'value="1001"' in read(ada, "score")
    assert "Every number is 0" in visit(ada, "score", do="commit", item0="0").text
    assert "Send my answers" in visit(ada, "score", do="check", item1="5").text
    ada.refresh_from_db()
    assert ada.stated is None
    visit(ada, "score", do="commit", item1="5")
    visit(ada, "score", do="commit", item1="6")
    ada.refresh_from_db()
    assert ada.stated == {"points": [0, 5, 0, 0]}


def test_heirs_are_told_the_guarantees_and_agree_only_on_one_plan():
    case = listed("division", HEIRS)
    ada, ben, cy = case.parties.all()
    assert case.plans.get().picks == [ada.pk, ben.pk, cy.pk, ben.pk]
    page = read(ada)
    assert "you get 75.0% of everything: 600 of 800" in page
    assert page.count("Checked:") == 3
    assert "<b>Vase" not in page
    visit(ada, do="back", plan=0)
    visit(ben, do="back", plan=0)
    visit(cy, do="back")
    assert "Accepting none so far: Cy." in read(ada)
    grab = {"owner0": cy.pk, "owner1": cy.pk, "owner2": cy.pk, "owner3": ben.pk}
    assert visit(cy, do="counter", **grab | {"owner0": 10**6}).status_code == 422
    visit(cy, do="counter", **grab)
    visit(cy, do="counter", **grab)
    assert (case.plans.count(), phase(case)) == (2, Case.Phase.SETTLING)
    assert "Even without “Piano” it is worth 150, which is more than your 0" in read(ada)
    planning.back(cy, 0)
    planning.back(cy, 0)
    assert phase(case) == Case.Phase.AGREED
    with pytest.raises(InputError, match="agreed already"):
        planning.back(ada, 1)
    assert KINDS[case.kind].deal(case)[:2] == [("Ada", "Piano"), ("Ben", "Clock; <b>Vase</b>")]
    assert "See and print" in read(ben)


@pytest.mark.parametrize(
    ("kind", "points", "changed"),
    [
        ("division", HEIRS, [450, 333, 7, 222]),
        ("choice", [[90, 100, 0, 0], [100, 10, 20, 30], [100, 0, 5, 5]], [100, 77, 3, 1]),
    ],
)
def test_anothers_numbers_change_their_own_page_and_nobody_elses(client, kind, points, changed):
    case = listed(kind, points)
    client.force_login(make_member(case.organisation, Role.OWNER))
    overview = reverse("negotiation:overview", args=[case.organisation.slug, case.key])

    def seen():
        ada, ben, _ = case.parties.all()
        ada.doubts.all().delete()
        visit(ada, do="ask", wanted=1)
        return read(ada), plain(client.get(overview)), read(ben)

    before = seen()
    case.parties.filter(name="Ben").update(stated={"points": changed})
    case.plans.all().delete()
    KINDS[kind].begin(case)
    after = seen()
    assert "Why not" in before[0]
    assert "by the rule" in before[1]
    assert after[:2] == before[:2]
    assert after[2] != before[2]


def test_questions_are_few_private_and_free_to_repeat():
    ada, ben, _ = listed("division", HEIRS).parties.all()
    for question in [{"wanted": 1}, {"wanted": 1}, {"wanted": 2, "given": 0}, {"wanted": 3}]:
        visit(ada, do="ask", **question)
    page = read(ada)
    assert "worth 700 points. The proposal is worth 600. But the person who has it" in page
    assert "worth 50 points. The proposal is worth 600. You would gain nothing" in page
    assert "give me “" not in read(ben)
    assert visit(ada, do="ask", wanted=0).status_code == 422
    with pytest.raises(InputError, match="all 3"):
        planning.ask(ada, 2)


def test_a_choice_names_nobody_counts_in_fives_and_settles_at_its_bar():
    points = [[10, 100, 0, 0]] + [[100, 20, 0, 0]] * 10
    case = listed("choice", points, terms={"rule": "nash", "needed": "two_thirds"})
    ada, *others = case.parties.all()
    visit(ada, do="ask", wanted=1)
    visit(ada, do="counter", option=1)
    for party in others[:7]:
        planning.back(party, 0)
    page = read(ada)
    assert "More than half of the others like it less" in page
    assert page.count("Accepted by") == page.count("Accepted by at least 5 people") == 1
    assert "Ben" not in page
    assert "Ada" not in read(others[0])
    assert phase(case) == Case.Phase.SETTLING
    planning.back(others[7], 0)
    assert phase(case) == Case.Phase.AGREED


def test_a_choice_can_go_on_without_somebody_but_a_division_cannot():
    assert stating.can_go_on(listed("choice", [[1, 2, 3, 4]] * 2, people=3))
    assert not stating.can_go_on(listed("division", [[1, 2, 3, 4]] * 2, people=3))


def test_a_failed_division_can_be_started_again_and_a_finished_one_stands():
    case = listed("division", HEIRS)
    ada, picks = case.parties.first(), case.plans.get().picks
    case.plans.update(picks=[])
    Job.objects.update(state=Job.State.FAILED)
    assert "Try again" in read(ada)
    visit(ada, do="retry")
    planning.start_division(case)
    assert (case.plans.get().picks, Job.objects.count()) == (picks, 2)


def test_made_up_people_accept_only_what_costs_them_nothing():
    case = listed("choice", [[90, 100, 0, 0], [100, 10, 0, 0]])
    case.parties.filter(name="Ben").update(is_simulated=True)
    planning.counter(case.parties.first(), [1])
    assert phase(case) == Case.Phase.SETTLING
    planning.back(case.parties.first(), 0)
    assert phase(case) == Case.Phase.AGREED


def test_an_heir_can_read_back_all_their_own_points_and_no_others():
    page = read(listed("division", HEIRS).parties.first(), "private")
    shown = re.findall(r"<li>([^<]+): <strong>(\d+)</strong>", page)
    assert shown[:2] == [("Piano", "600"), ("Clock", "100")]
    assert shown[2:] == [("Boat", "50"), ("&lt;b&gt;Vase&lt;/b&gt;", "50")]


@pytest.mark.parametrize(("needed", "who"), [("all", "everybody"), ("most", "2 people")])
def test_the_organiser_is_told_how_many_have_answered_and_how_many_must_accept(client, needed, who):
    case = listed("choice", [[1, 2, 3, 4]] * 3, terms={"needed": needed})
    planning.back(case.parties.first(), 0)
    client.force_login(make_member(case.organisation, Role.OWNER))
    overview = reverse("negotiation:overview", args=[case.organisation.slug, case.key])
    page = plain(client.get(overview))
    assert "Answers so far: 1 of 3." in page
    assert f"It is settled when {who} accept" in page
