import csv
import io

import pytest

from deliberation.actions import course, joining, planning, seating
from deliberation.models import Participant, TablePlan
from deliberation.seating.sheets import sheets_of
from elections.electorate.personal_data import erase_voter, export_voter
from elections.roll import trait_names, traits_of
from tests.deliberation.factories import Talk
from tests.elections.voters.town import Town

pytestmark = pytest.mark.django_db

ROLL = """Name,Email,Ward,Gender,Religion,Date of birth
Ann Lee,ann@example.org,North,F,none,1940-01-20
Bo Ray,bo@example.org,South,M,none,1941-01-20
Cy Fox,cy@example.org,North,,none,1942-01-20
"""


@pytest.fixture
def meeting():
    talk = Talk(people=0, room_size=3)
    for position in range(2):
        talk.deliberation.stages.create(position=position, kind="round")
    talk.client = talk.staff()
    talk.post = lambda name, *args, **data: talk.client.post(
        talk.manage(name, *args), data, follow=True
    )
    talk.post("list_people", guests="\n".join(f"Guest {n} g{n}@example.org" for n in range(9)))
    return talk


def places(talk):
    return [{p.name: n for p, n in sheet.places} for sheet in sheets_of(talk.deliberation)]


def test_the_printed_plan_holds_through_absence_a_newcomer_and_a_move(meeting):
    assert "Guest 8" in meeting.post("plan_seating").text
    printed = places(meeting)
    absent, moved = Participant.objects.all()[:2]
    meeting.post("list_people", guests="Newcomer")
    meeting.post("listed_people", away=absent.pk)
    printed[0]["Guest 1"] = printed[0]["Guest 1"] % 3 + 1
    meeting.post("seating_round", 1, person=moved.pk, room=printed[0]["Guest 1"])
    course.advance(meeting.deliberation, None, None)
    assert "Guest 0" not in places(meeting)[0]
    meeting.post("listed_people", back=absent.pk)
    seated = places(meeting)
    assert all(each.pop("Newcomer") for each in seated)
    assert seated == printed
    assert meeting.deliberation.current_stage().seats.filter(attended=True).count() == 10
    assert "already taken part" in meeting.post("listed_people", unlist=moved.pk).text


def test_paper_and_files_agree_with_the_plan_and_names_stay_text(meeting):
    meeting.post("list_people", guests="=1+1 & co\nSly =sly@example.org")
    meeting.post("plan_seating")
    planned = places(meeting)[1]

    def rows(name, encoding):
        text = (
            meeting.client.get(meeting.manage("seating_file", 2, name)).getvalue().decode(encoding)
        )
        return list(csv.reader(io.StringIO(text)))

    headings, *zoom = rows("zoom.csv", "ascii")
    assert headings == ["Pre-assign Room Name", "Email Address"]
    expected = [[f"Room {planned[f'Guest {n}']}", f"g{n}@example.org"] for n in range(9)]
    assert sorted(zoom) == sorted(expected)
    assert ["2", str(planned["=1+1 & co"]), "'=1+1 & co"] in rows("seating.csv", "utf-8-sig")
    assert "2 people are not in Zoom’s file" in meeting.client.get(meeting.manage("seating")).text
    for page, times in (("name_cards", 1), ("table_plans", 4)):
        assert meeting.client.get(meeting.manage(page)).text.count("=1+1 &amp; co") == times
    meeting.post("plan_seating", drop="")
    assert not TablePlan.objects.exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Zoë\n\nzoe", "Line 3: This name is also on line 1"),
        ("Al\nal@example.org", "Line 2: There is no name"),
        ("Al al@example", "Line 1: This email address"),
        ("Al a@example.org, Bo b@example.org", "a line of their own"),
    ],
)
def test_a_doubtful_list_adds_nobody_and_is_kept(meeting, typed, cause):
    page = meeting.post("list_people", guests=typed)
    assert (page.status_code, Participant.objects.count()) == (422, 9)
    assert cause in page.text
    assert typed in page.text


def test_a_list_is_read_as_it_is_pasted_and_adds_nobody_twice(meeting):
    typed = "Name\tEmail\r\n1. Al Roe\tAL@example.org\r\n\r\nDi <di@example.org>;\r\nguest 3"
    meeting.post("list_people", guests=typed)
    added = Participant.objects.values_list("name", "call_email")[9:]
    assert list(added) == [("Al Roe", "al@example.org"), ("Di", "di@example.org")]


def test_only_ticked_columns_are_kept_and_they_go_with_the_person():
    town = Town(links=True).enrol(ROLL, traits=["Gender", "Age group", "Email"])
    ann, _bo, cy = town.election.voters.order_by("pk")
    assert trait_names(town.election) == ["District", "Gender", "Age group"]
    assert traits_of(ann) == {"District": "North", "Gender": "F", "Age group": "65+"}
    assert cy.traits == {"Age group": "65+"}
    assert ann.traits in export_voter(ann, town.organiser).values()
    erase_voter(ann, town.organiser)
    ann.refresh_from_db()
    assert ann.traits == {}
    unticked = Town(town.organisation, links=True).enrol(ROLL)
    assert [voter.traits for voter in unticked.election.voters.all()] == [{}] * 3


def test_people_from_the_roll_are_the_same_at_the_door_and_a_chosen_name_stays_apart():
    town = Town(links=True).enrol(ROLL, traits=["Gender"])
    deliberation = planning.attach(town.election, None)
    course.open_lobby(deliberation, None)
    ann, bo, _cy = town.election.voters.order_by("pk")
    joining.join(deliberation, joining.subject_of(bo), "Mr Nobody")
    for data in ({"guests": "ann  LEE"}, {"roll": ""}):
        town.client.post(deliberation.staff_url("list_people"), data)
    assert list(deliberation.participants.values_list("name", "call_email")) == [
        ("Mr Nobody", ""),
        ("Ann Lee", "ann@example.org"),
        ("Cy Fox", "cy@example.org"),
    ]
    assert joining.known(deliberation, joining.subject_of(ann)).traits["Gender"] == "F"


def test_the_page_shows_history_in_a_fixed_number_of_queries(django_assert_max_num_queries):
    talk = Talk(people=40)
    rooms = talk.round(*(range(start, start + 2) for start in range(0, 40, 2)))
    seating.move(talk.people[0], rooms[1], None)
    client = talk.staff()
    with django_assert_max_num_queries(20):
        page = client.get(talk.manage("seating"))
    assert "Moved or left: <bdi>Person 0</bdi>" in page.text
