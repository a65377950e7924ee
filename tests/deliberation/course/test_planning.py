import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from deliberation.actions import planning
from deliberation.models import Attachment, Deliberation
from elections.actions.rehearsing import rehearse
from elections.actions.setting_up import delete_election
from elections.models.election import new_key
from foundation.files.models import StoredFile
from foundation.messages import InputError
from tests.deliberation.course.events import Event
from tests.elections.factories import Vote

pytestmark = pytest.mark.django_db


def test_the_checklist_attaches_one_discussion_with_the_usual_plan():
    vote = Vote(codes=1)
    staff = vote.staff()
    address = reverse("deliberation:attach", args=[vote.organisation.slug, vote.election.key])
    assert address in staff.get(vote.manage("checklist")).text
    staff.post(address)
    assert "Let people in" in staff.post(address, follow=True).text
    deliberation = Deliberation.objects.get(contest=vote.contest)
    kinds = " ".join(deliberation.stages.values_list("kind", flat=True))
    assert kinds == "opening_poll round round round plenary closing_poll"
    with pytest.raises(InputError, match="rehearsal"):
        planning.attach(rehearse(vote.election, vote.organiser), None)


def test_steps_are_added_moved_and_removed_with_the_polls_kept_at_the_ends():
    event = Event()
    staff, stages = event.vote.staff(), event.deliberation.stages

    def twice(name, *further, **data):
        staff.post(event.manage(name, *further), data, follow=True)
        return staff.post(event.manage(name, *further), data, follow=True).text

    twice("add_stage", kind="plenary", title="All", length=2, unit=1440, seen=4)
    assert event.titles() == ["Opening poll", "First", "Second", "All", "Closing poll"]
    added = stages.get(title="All", minutes=2880)
    assert "2 days" in twice("move_stage", added.pk, position=3)
    twice("remove_stage", stages.get(title="Second").pk)
    assert event.titles() == ["Opening poll", "First", "All", "Closing poll"]
    assert "only one opening poll" in twice("add_stage", kind="opening_poll", unit=1, seen=4)
    assert "at most 60 days" in twice("change_stage", added.pk, length=61, unit=1440)
    twice("remove_stage", added.pk)
    assert "at least one step" in twice("remove_stage", stages.get(title="First").pk)
    assert event.titles() == ["Opening poll", "First", "Closing poll"]


def test_what_has_started_keeps_its_place():
    event = Event(people=2).advance(2)
    poll, first, second, _ = event.deliberation.stages.all()
    for refused in (
        lambda: planning.move_earlier(second, None, second.position),
        lambda: planning.remove_stage(first, None),
        lambda: planning.change_stage(poll, None, title="New"),
        lambda: planning.change_settings(event.deliberation, None, contest=None),
    ):
        with pytest.raises(InputError):
            refused()
    event.vote.staff().post(event.manage("change_stage", first.pk), {"title": "Renamed"})
    assert event.titles() == ["Opening poll", "Renamed", "Second", "Closing poll"]
    assert event.stage.minutes == 20


def test_settings_are_saved_or_refused_with_their_cause():
    event = Event()
    staff, usual = event.vote.staff(), {"ratings": "shared", "turn_seconds": 60, "room_size": 6}
    for name, data, problem in [
        ("groups", {"grouping": "heterogeneous"}, "needs to know how people differ"),
        ("groups", {"grouping": "random", "mix_by_opinion": "on"}, "takes no notice"),
        ("groups", {"grouping": "heterogeneous", "mix_by_opinion": "on"}, None),
        ("calls", {"video_link": "http://call.example"}, "starts with https://"),
        ("calls", {"room_links": "https://a.example\n\njavascript:alert(1)"}, "Line 3"),
        ("calls", {"room_links": "https://a.example\nhttps://a.example"}, "would share"),
        ("calls", {"room_links": " https://a.example/1 \r\n\r\nb.example/2"}, None),
        ("details", {"starts_at": "2020-01-01T10:00"}, "has passed"),
        ("details", {"starts_at": "2099-01-01T10:00"}, None),
    ]:
        page = staff.post(event.manage(name), usual | data)
        assert (problem in page.text) if problem else page.status_code == 302, data
    saved = Deliberation.objects.get(grouping="heterogeneous", mix_by_opinion=True, **usual)
    assert saved.room_links == ["https://a.example/1", "https://b.example/2"]
    assert saved.starts_at.isoformat() == "2099-01-01T09:00:00+00:00"
    assert 'value="2099-01-01T10:00"' in staff.get(event.manage("details")).text


def test_papers_reach_only_those_who_joined_as_downloads_and_go_with_their_vote():
    event = Event()
    staff, key = event.vote.staff(), new_key()
    address = event.manage("papers", event.deliberation.stages.first().pk)

    def upload(name, **data):
        file = {"file": SimpleUploadedFile(name, b"0123456789")} if name else {}
        return staff.post(address, {"title": "Film", "key": key} | file | data, follow=True).text

    assert "cannot take this kind" in upload("page.html")
    assert "cannot take this kind" in upload("drawing.svg")
    assert "but not both" in upload("")
    assert "but not both" in upload("film.mp4", link="https://films.example")
    upload("FILM.MP4")
    upload("FILM.MP4")
    film, stored = Attachment.objects.get(), StoredFile.objects.get()
    upload("", link="https://films.example/1", key=new_key())

    browser = event.enter()
    lobby = browser.get(event.url("here")).text
    assert f'src="{film.get_absolute_url()}"' in lobby
    assert "on films.example" in lobby
    whole = browser.get(film.get_absolute_url())
    assert whole.getvalue() == b"0123456789"
    assert whole["Content-Disposition"] == 'attachment; filename="film.mp4"'
    piece = browser.get(film.get_absolute_url(), headers={"Range": "bytes=2-4"})
    assert (piece.status_code, piece.getvalue()) == (206, b"234")
    assert Client().get(film.get_absolute_url()).status_code == 302
    other = Event()
    assert other.enter().get(other.url("attachment", film.pk)).status_code == 404

    delete_election(event.vote.election, event.vote.organiser)
    assert not StoredFile.objects.exists()
    assert not stored.path.exists()
