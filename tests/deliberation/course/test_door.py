import pytest
from django.test import Client

from deliberation.actions import course, joining, planning
from deliberation.models import Participant, Seat
from elections.actions import help_desk
from elections.actions.codes import revoke_batch
from elections.electorate.wording import invitation
from elections.models import Voter
from elections.roll import voter_with
from foundation.messages import InputError
from tests.deliberation.course.events import Event, give_name, place
from tests.elections.factories import Booth, receipt_on
from tests.elections.voters.conftest import provider  # noqa: F401
from tests.elections.voters.test_signing_in import sign_in
from tests.elections.voters.town import Town, is_ballot

pytestmark = pytest.mark.django_db


def test_one_code_leads_to_the_discussion_and_afterwards_to_the_ballot():
    event = Event()
    before = list(Voter.objects.values())
    welcome = event.arrive()
    assert "linked by a made-up number" in welcome.text
    assert not Participant.objects.exists()
    lobby = give_name(welcome, "Ada")
    assert "You are in the lobby" in lobby.text
    assert "<bdi>Ada</bdi>" in event.arrive().text
    assert Participant.objects.count() == 1
    assert list(Voter.objects.values()) == before

    event.advance(5)
    assert "getting the ballot ready" in lobby.client.get(event.url("here")).text
    assert "has not opened yet" in event.arrive().text
    event.vote.open()
    assert f'href="{event.vote.url("vote")}"' in lobby.client.get(event.url("here")).text
    assert receipt_on(Booth(event.vote, event.vote.codes[0]).send("Pool"))
    assert lobby.client.cookies["participant"]["path"] == event.url("here")


def test_a_discussion_is_private_until_its_lobby_opens(client):
    event = Event(is_open=False)
    addresses = [event.url("here"), event.vote.url("vote")]
    assert [client.get(address).status_code for address in addresses] == [404, 404]
    assert "Town budget" not in client.get("/").text
    assert "has not opened yet" in event.arrive().text
    assert "First there is a discussion" in invitation(event.vote.election)
    with pytest.raises(InputError, match="not open"):
        joining.join(event.deliberation, "early", "Early")

    course.open_lobby(event.deliberation, None)
    assert event.url("here") in client.get("/").text
    assert "Join the discussion" in client.get(event.vote.url("vote"), follow=True).text
    assert client.get(event.vote.url("ballot")).status_code == 404
    assert place(client.get(event.url("welcome"), follow=True)) == "here"


def test_a_cancelled_code_and_a_removed_person_are_kept_out():
    event = Event()
    half_way = event.arrive(0)
    Voter.objects.filter(pk=voter_with(event.vote.codes[0]).pk).update(revoked=True)
    give_name(half_way, "Ada")
    assert "has been cancelled" in event.arrive(0).text
    assert not Participant.objects.exists()

    event.enter("Ben", code=1)
    Participant.objects.update(removed=True, has_left=True)
    assert "moderator has removed you" in event.arrive(1).text
    with pytest.raises(InputError, match="removed"):
        joining.come_back(Participant.objects.get())
    assert Participant.objects.get().has_left


def test_the_next_voter_at_a_shared_computer_is_not_taken_for_the_last():
    event = Event()
    browser = event.enter("Ada")
    welcome = event.arrive(1, browser)
    assert "Ada" not in browser.get(event.url("here")).text
    assert "<bdi>Ben</bdi>" in give_name(welcome, "Ben").text


def test_a_name_is_tidied_and_cannot_pass_for_another():
    event = Event()
    event.enter("  Ada \t L\u202e ")
    assert Participant.objects.get().name == "Ada L"
    page = event.arrive(1)
    for name, problem in [("ada\u200b l", "has that name"), ("\u200b-", "a letter or a number")]:
        refused = give_name(page, name)
        assert (refused.status_code, problem in refused.text) == (422, True)
    assert "&lt;b&gt;Ben" in give_name(page, "<b>Ben").text


def test_someone_who_was_erased_is_asked_for_a_name_again():
    event = Event()
    event.enter("Ada")
    Participant.objects.update(erased=True, name="", has_left=True)
    assert "<bdi>Eve</bdi>" in give_name(event.arrive(), "Eve").text
    assert not Participant.objects.get().erased


def test_a_join_link_makes_one_guest_of_a_double_click_and_stops_when_ended(client):
    event = Event()
    assert client.get(event.url("join", "guess")).status_code == 403
    planning.allow_join_link(event.deliberation, None, True)
    event.deliberation.refresh_from_db()
    link = event.url("join", event.deliberation.join_token)
    assert link not in client.get(event.url("here")).text
    page = client.get(link)
    assert "does not give you a vote" in page.text
    give_name(page, "Guest")
    page.client = Client()  # The second click was sent before the first one's cookie came.
    assert "<bdi>Guest</bdi>" in give_name(page, "Guest").text
    assert (Participant.objects.count(), Voter.objects.count()) == (1, 4)

    planning.allow_join_link(event.deliberation, None, False)
    assert Client().get(link).status_code == 403
    assert "You are in the lobby" in client.get(event.url("here")).text


def test_an_identity_number_leads_in_with_the_persons_district():
    event = Event(Town(identity=True, codes=False).enrol())
    Voter.objects.update(district="North")
    give_name(event.vote.by_identity(), "Żaneta")
    assert list(Participant.objects.get().traits.values()) == ["North"]
    assert "You are in the lobby" in event.vote.by_identity().text


def test_an_account_on_no_roll_joins_once_and_becomes_a_voter_only_at_the_vote(provider):  # noqa: F811
    town = Town()
    town.client.post(town.manage("ways_in"), provider.form | {"match": "anyone"})
    event = Event(town)
    give_name(sign_in(town, provider), "Ada")
    assert "<bdi>Ada</bdi>" in sign_in(town, provider).text
    assert not Voter.objects.exists()
    event.advance(5).vote.open()
    assert is_ballot(sign_in(town, provider))
    assert joining.known(event.deliberation, joining.subject_of(Voter.objects.get()))


def test_anyone_joins_the_discussion_of_an_open_poll(client):
    event = Event(Town(open_poll=True, codes=False))
    assert event.url("welcome") in client.get(event.url("here")).text
    assert "You are in the lobby" in give_name(client.get(event.url("welcome")), "Ada").text
    assert client.post(event.vote.url("open_poll")).status_code == 409
    assert not Voter.objects.exists()


def test_leaving_frees_the_seat_and_coming_back_finds_one():
    event = Event(people=2)
    browser = event.enter()
    event.advance(2)
    ada = Participant.objects.get(name="Ada")
    assert place(browser.get(event.url("here"), follow=True)) == "room"
    assert "You have left" in browser.post(event.url("leave"), follow=True).text
    assert not ada.seats.held().exists()
    assert place(browser.post(event.url("come_back"), follow=True)) == "room"
    assert "Your voting code" in browser.post(event.url("leave"), {"forget": ""}, follow=True).text
    assert place(event.arrive()) == "room"


@pytest.mark.parametrize("act", ["reissue", "revoke", "revoke_batch"])
def test_ending_a_code_puts_out_whoever_joined_with_it(act):
    event = Event(plan=[{"kind": "round"}], people=1)
    old = event.enter("Ada")
    event.advance()
    ada, voter = Participant.objects.get(name="Ada"), voter_with(event.vote.codes[0])
    assert place(old.get(event.url("here"), follow=True)) == "room"
    if act == "reissue":
        code, _ = help_desk.reissue(voter, event.vote.organiser, "form", voter.issue)
    elif act == "revoke":
        help_desk.revoke(voter, event.vote.organiser)
    else:
        revoke_batch(voter.batch, event.vote.organiser)
    assert [seat.participant for seat in Seat.objects.held()] == event.people
    if act == "reissue":
        assert place(Client().post("/vote/", {"code": code}, follow=True)) == "room"
        assert ada.seats.held().exists()
    page = old.post(event.url("come_back"), follow=True)
    assert (place(page), "Ada" in page.text) == ("here", False)
