from datetime import timedelta

import pytest
from django.utils import timezone

from elections.actions import rolls
from elections.actions.codes import make_codes, new_batch_secret
from elections.electorate.previews import doubts_on
from elections.models import RollUpload, Voter, WaysIn
from elections.readiness import obstacles
from foundation.files.models import StoredFile
from tests.elections.voters.town import ROLL, Town, is_ballot, path_of

pytestmark = pytest.mark.django_db

NAMES = ["Żaneta Łęcka", "Νίκος Παππάς", "Ольга Щукина"]


def fates(town, text):
    town.preview(text)
    return {doubt["line"]: doubt["fate"] for doubt in doubts_on(RollUpload.objects.last(), 1)}


def test_nobody_is_stored_before_the_preview_is_accepted_and_nobody_twice():
    town = Town(identity=True)
    preview = town.preview()
    assert not Voter.with_unfinished.exists()
    for _press in range(2):
        town.client.post(path_of(preview), {"store": ""})
    town.enrol(ROLL.upper().replace(",", ";"), with_unsure="on")
    assert town.names() == NAMES


def test_numbers_and_birth_dates_are_never_readable_and_the_upload_is_deleted():
    town = Town(identity=True)
    preview = town.preview(ROLL + "Bo,,5,1958-13-45,,,\n")
    on_disk = b"".join(file.path.read_bytes() for file in StoredFile.objects.all())
    town.client.post(path_of(preview), {"store": ""})
    stored = str([*Voter.objects.values(), *RollUpload.objects.values()]).encode() + on_disk
    assert on_disk
    for secret in (b"2270803628", b"AB123456", b"1958-"):
        assert secret not in stored
    assert not StoredFile.objects.exists()


def test_the_preview_names_each_doubtful_row():
    town = Town(codes=False, links=True, identity=True).enrol()
    town.election.contests.update(district="Old Town")
    text = """Name,Email,PESEL,Born,Ward
        Ann Lee,ann@example.org,1,1970-01-20,old  town
        Ann Lee,ANN@example.org,001,20 Jan 1970,Old Town
        Bo Lee,ann@example.org,2,1971-01-20,Old Town
        Cy Ray,cy@example.org,1,1972-01-20,Old Town
        Di Fox,di@example.org,4,1973-02-30,Old Town
        Ed Roe,ed@example.org,5,1974-01-20,Atlantis
        Flo Kay,,6,,Old Town
        Gus Orr,gus at example.org,7,1975-01-20,Old Town
        Olga S,o@example.org,77001,2001-12-01,Old Town
        Annie Lee,ann@example.org,,,Old Town
        Hal Day,,8,1976-01-20,Old Town
        Ivy Cox,ivy@example.org,8.5E+10,1977-01-20,Old Town
        Jo Fry,jo@example.org,9,1978-01-20,"""
    assert fates(town, text) == {
        3: "repeat",
        4: "noted",
        **dict.fromkeys([5, 6, 7, 8, 9, 10, 13, 14], "faulty"),
        11: "unsure",
        12: "noted",
    }
    assert "no district “Atlantis”" in town.preview(text).text
    assert town.enrol(text).names()[3:] == ["Ann Lee", "Bo Lee", "Hal Day"]
    assert town.election.voters.get(name="Ann Lee").district == "Old Town"


@pytest.mark.parametrize(
    ("second", "fate"),
    [
        ("Name\nLee Ann", "unsure"),
        ("Name,Email,Address\nAnn Lee,new@example.org,1 High St.", "unsure"),
        ("Name,Born\nAnn Lee,1970-01-20", "unsure"),
        ("Name,Born,Address\nAnn Lee,1995-01-20,1 High St", None),
        ("Name,Address\nAnn Lee,9 Low Rd", "unsure"),
        ("Name,Email,Born\nAnn Lee,ann@example.org,1970-01-21", "unsure"),
    ],
)
def test_a_namesake_is_added_only_if_something_tells_them_apart(second, fate):
    town = Town().enrol("Name,Email,Born,Address\nAnn Lee,ann@example.org,1970-01-20,1 High St")
    assert fates(town, second).get(2) == fate
    assert len(town.enrol(second).names()) == (1 if fate else 2)
    assert len(town.enrol(second, with_unsure="on").names()) == 2


def test_a_mended_identity_number_is_not_taken_for_a_new_person():
    town = Town().enrol()
    assert fates(town, ROLL.replace("77001", "77010")) == {2: "repeat", 3: "repeat", 4: "unsure"}


def test_namesakes_at_two_addresses_in_one_file_are_named_and_added_once():
    town, text = Town(), "Name,Address\nAnn Lee,1 High St\nAnn Lee,9 Low Rd"
    assert fates(town, text) == {3: "noted"}
    assert len(town.enrol(text).enrol(text, with_unsure="on").names()) == 2


def test_headings_totals_and_remarks_among_the_rows_are_named():
    text = "Name,Address\nAnn,1 High St\nName,Address\nTotal,1\nPrinted on Monday,\n---,"
    assert fates(Town(), text) == {3: "faulty", 4: "faulty", 5: "noted", 6: "faulty"}


def test_the_organiser_is_asked_for_the_order_of_day_and_month():
    town = Town(identity=True)
    question = town.preview("Name,PESEL,Born\nAnn,5,03/04/25")
    assert "cannot tell the day from the month" in question.text
    town.client.post(path_of(question), {"dates": "", "order": "mdy"})
    town.client.post(path_of(question), {"store": ""})
    assert is_ballot(town.open().by_identity(number="5", day="4", month="3", year="1925"))


@pytest.mark.parametrize("stop", [RuntimeError, SystemExit])
def test_a_job_that_stops_half_way_shows_nobody_and_can_run_again(monkeypatch, stop):
    town, insert = Town(), rolls.insert_voters
    town.preview()
    RollUpload.objects.update(state="storing")
    arguments = (lambda *_: None, RollUpload.objects.get().key, town.organiser.pk, False)

    def insert_once(rows, **shared):
        if Voter.with_unfinished.exists():
            raise stop
        insert(rows, **shared)

    with monkeypatch.context() as patch:
        patch.setattr(rolls, "CHUNK", 2)
        patch.setattr(rolls, "insert_voters", insert_once)
        with pytest.raises(stop):
            rolls.store_roll(*arguments)
    assert (Voter.with_unfinished.count(), town.names()) == (2, [])
    assert "still being added" in str(obstacles(town.election))
    rolls.store_roll(*arguments)
    assert town.names() == NAMES


def test_two_previews_of_one_file_do_not_both_add_its_people():
    town = Town()
    for preview in (town.preview(), town.preview()):
        answer = town.client.post(path_of(preview), {"store": ""}, follow=True)
    assert "look at the preview again" in answer.text
    assert town.names() == NAMES


def test_a_file_can_be_taken_off_the_roll_only_in_a_draft():
    town = Town(identity=True)
    town.enrol().client.post(f"{town.manage('roll')}{RollUpload.objects.get().key}/", {"drop": ""})
    assert town.names() == []
    town.enrol().open()
    town.client.post(f"{town.manage('roll')}{RollUpload.objects.last().key}/", {"drop": ""})
    assert town.names() == NAMES


def test_a_preview_that_is_left_is_given_up_after_an_hour():
    Town().preview()
    rolls.clear_dropped()
    assert StoredFile.objects.exists()
    RollUpload.objects.update(made_at=timezone.now() - timedelta(minutes=61))
    rolls.clear_dropped()
    assert not StoredFile.objects.exists()


def test_an_at_home_vote_does_not_open_with_a_voter_of_no_district():
    town = Town()
    town.election.contests.update(district="Żoliborz")
    make_codes(town.election, town.organiser, new_batch_secret(), 2, "żoliborz")
    assert "no district" not in str(obstacles(town.election))
    make_codes(town.election, town.organiser, new_batch_secret(), 1)
    assert "no district" in str(obstacles(town.election))
    assert "no district" not in str(obstacles(town.set(district_rule="any").election))


def test_a_vote_does_not_open_while_someone_on_the_roll_has_no_way_in():
    town = Town().enrol(ROLL + "Bo,,,,,,")
    assert "Print codes" in str(obstacles(town.election))
    WaysIn.objects.update(codes=False, identity=True)
    assert "lack the details" in str(obstacles(town.election))
