import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from elections.engine.formats import read_election
from elections.models import Ballot, Contest, Election, Upload
from elections.outcome import Outcome
from elections.queries import profile_of
from elections.templatetags.elections import manage_url
from tests.elections.factories import PABULIB
from tests.foundation.access.factories import make_member, make_organisation
from tests.shared_data import ELECTIONS, needs_shared_data

pytestmark = pytest.mark.django_db


@pytest.fixture
def upload(client):
    organisation = make_organisation()
    client.force_login(make_member(organisation))

    def upload(data=PABULIB, name="old.pb"):
        file = SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
        url = reverse("elections:upload", args=[organisation.slug])
        return client.post(url, {"file": file, "key": "0123456789ab"}, follow=True)

    return upload


def winners():
    return sorted(Outcome.of(Contest.objects.get()).won)


def test_an_upload_is_counted_by_its_own_rule_and_checked_against_its_winners(upload):
    assert "agrees with the official winners" in upload().text
    assert (Contest.objects.get().rule, winners()) == ("greedy", ["1", "3"])


def test_differences_from_the_official_winners_are_listed(upload):
    page = upload(PABULIB.replace("Park;0", "Park;1").replace("Pool;1", "Pool;0")).text
    assert "did not win officially: “Pool”" in page
    assert "does not win here: “Park”" in page


@pytest.mark.sqlite_only
def test_ballots_are_kept_grouped_and_nothing_about_voters_is_kept(upload):
    upload()
    source = read_election(PABULIB.encode(), "old.pb")
    assert profile_of(Contest.objects.get()).digest() == source.profile.digest()
    assert not Ballot.objects.exists()
    assert Upload.objects.get().data is None
    assert "v-884" not in "".join(connection.connection.iterdump())


def test_the_same_upload_sent_twice_makes_one_election(upload):
    upload(), upload()
    assert Election.objects.count() == 1


def test_a_broken_file_names_its_line_and_leaves_nothing(upload):
    assert "Line 20" in upload(PABULIB.replace("v-8844;2", "v-8844;9")).text
    assert not Election.objects.exists()
    assert Upload.objects.get().data is None


def test_an_upload_is_private_until_published_and_then_frozen(upload, client):
    upload()
    election, contest = Election.objects.get(), Contest.objects.get()
    assert client.get(election.get_absolute_url()).status_code == 404
    assert "Old vote" not in client.get("/").text
    client.post(manage_url("publish", election))
    assert "Old vote" in client.get("/").text
    client.post(manage_url("recount", contest), {"rule": "mes"})
    client.post(manage_url("delete", election))
    assert Contest.objects.get().rule == "greedy"


def test_seats_are_asked_for_where_the_file_has_none(upload, client):
    page = upload("voter,Ann,Bo,Cy\n1,1,1,0\n2,1,0,0\n3,1,1,0\n4,0,0,1\n", "board.csv")
    assert "does not say how many winners" in page.text
    url = manage_url("recount", Contest.objects.get())
    assert client.post(url, {"rule": "av", "seats": 4}).status_code == 422
    client.post(url, {"rule": "av", "seats": 2})
    assert winners() == ["Ann", "Bo"]
    client.post(url, {"rule": "cc", "seats": 2})
    assert winners() == ["Ann", "Cy"]


@needs_shared_data
def test_going_back_to_the_files_rule_brings_back_its_completion(upload, client):
    upload((ELECTIONS / "pb" / "Netherlands_Assen_2024.pb").read_bytes())
    url = manage_url("recount", Contest.objects.get())
    assert "differs from" in client.post(url, {"rule": "greedy"}, follow=True).text
    assert "agrees with" in client.post(url, {"rule": "mes"}, follow=True).text


@needs_shared_data
def test_a_ranked_file_is_shown_in_points(upload):
    page = upload((ELECTIONS / "pb" / "Poland_Krakow_2020_Krowodrza.pb").read_bytes()).text
    assert "agrees with" in page
    assert "Points for each option" in page
