from datetime import timedelta

import pytest
from django.utils import timezone

from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.interventions import annul_election
from elections.electorate import personal_data
from elections.models import Voter
from elections.roll import find_voters, voter_with
from foundation.access.models import AuditEntry
from foundation.personal_data import HOLDINGS
from tests.elections.factories import hidden
from tests.elections.voters.town import ROLL, Town, by_code, codes_in, is_ballot

pytestmark = pytest.mark.django_db

EMAIL = "zaneta@example.org"


@pytest.fixture
def town(smtp_server):
    town = Town(links=True, identity=True).enrol().open()
    town.mail()
    return town


def look_up(vote, typed):
    return vote.staff().post(vote.manage("help_desk"), {"typed": typed})


def press(vote, page, button):
    data = {name: hidden(page, name) for name in ("voter", "issue", "secret")}
    return page.client.post(vote.manage("help_desk"), data | {button: ""}, follow=True)


def test_a_voter_is_found_by_what_they_can_say_and_only_in_this_vote(town):
    Town(town.organisation).enrol()
    for typed in ("lecka zan", "ŻANETA", " Zaneta@Example.org", "22708 03628"):
        assert [v.name for v in find_voters(town.election, typed)] == ["Żaneta Łęcka"], typed


def test_a_search_needs_a_post_and_another_vote_s_code_finds_nobody(town, vote):
    assert "Żaneta" not in town.client.get(town.manage("help_desk"), {"typed": EMAIL}).text
    assert "Nobody found" in look_up(town, vote.codes[0]).text
    assert "Nobody found" in look_up(town, "--").text
    assert "Not used" in look_up(vote, vote.codes[0].lower()).text


def test_a_new_code_ends_the_old_link_and_any_open_ballot(town, smtp_server):
    (old,) = codes_in(smtp_server.link(0))
    stolen, found = by_code(old), look_up(town, EMAIL)
    (new,) = codes_in(press(town, found, "reissue").text)
    assert codes_in(press(town, found, "reissue").text) == [new]
    town.finish(stolen)
    assert not town.election.ballots.exists()
    assert voter_with(old) is None
    assert smtp_server.recipients[3:] == [EMAIL]
    assert voter_with(*codes_in(smtp_server.link())) == voter_with(new)
    log = str(list(AuditEntry.objects.values()))
    assert log.count("code_reissued") == log.count("voter_looked_up") == 1
    assert not codes_in(log)
    assert "aneta" not in log


def test_a_right_that_was_used_meanwhile_is_not_reissued_or_revoked(vote):
    code = vote.open().codes[-1]
    found = look_up(vote, code)
    vote.cast("Pool")
    for button in ("reissue", "revoke"):
        assert "has been used" in press(vote, found, button).text
    page = look_up(vote, code).text
    assert "Used online" in page
    assert "Give a new code" not in page


def test_revoking_shuts_every_way_in_until_a_new_code_is_given(town, smtp_server):
    press(town, look_up(town, EMAIL), "revoke")
    assert "cancelled" in town.by_identity().text
    assert "cancelled" in by_code(*codes_in(smtp_server.link(0))).text
    assert is_ballot(by_code(*codes_in(press(town, look_up(town, EMAIL), "reissue").text)))


def test_a_cancelled_loose_code_cannot_come_back_beside_a_roll():
    town = Town()
    (code,) = make_codes(town.election, town.organiser, new_batch_secret(), 1)
    press(town, look_up(town, code), "revoke")
    assert len(town.enrol().names()) == 4
    assert "no longer takes codes" in press(town, look_up(town, code), "reissue").text


def test_an_export_has_the_person_s_own_row_in_this_organisation(town):
    Town().enrol()
    (row,) = HOLDINGS["roll"].export(town.organisation, EMAIL)
    assert (row["Name"], row["Has voted"]) == ("Żaneta Łęcka", False)


@pytest.mark.parametrize(
    "again",
    [ROLL, "Name\nZaneta Lecka", f"Name,Email\nZ. Nowak,{EMAIL}", "Name,PESEL\nZ,2270803628"],
)
def test_erasing_keeps_the_ballot_and_gives_no_second_vote(town, again):
    town.finish(town.by_identity())
    personal_data.erase(town.organisation, EMAIL)
    stored = str(list(Voter.objects.values()))
    assert "aneta" not in stored
    assert "Łódź" not in stored
    assert not list(personal_data.export(town.organisation, EMAIL))
    assert len(town.enrol(again, with_unsure="on").names()) == 3
    assert not is_ballot(town.by_identity())
    assert town.election.ballots.count() == town.election.voters.filter(has_voted=True).count() == 1


def test_someone_erased_before_voting_can_be_listed_again_and_has_one_vote(town):
    before = town.by_identity()
    personal_data.erase(town.organisation, EMAIL)
    town.finish(before)
    assert not town.election.ballots.exists()
    town.finish(town.enrol().by_identity())
    assert town.election.ballots.count() == 1
    assert town.election.voters.filter(revoked=False).count() == 3


def test_the_sweep_erases_the_rolls_of_finished_votes_only(town):
    running = Town(town.organisation, identity=True).enrol().open()
    town.finish(town.by_identity())
    town.close()
    now = timezone.now()
    sweeps = [now - timedelta(days=1), now, now]
    assert [personal_data.sweep(town.organisation, when) for when in sweeps] == [0, 3, 0]
    assert set(town.election.voters.values_list("name", "email_hash", "identity_hash")) == {
        ("",) * 3
    }
    assert town.election.voters.filter(has_voted=True).count() == 1
    assert all(running.names())


def test_the_sweep_erases_the_roll_of_a_vote_annulled_with_no_closing_date(town):
    annul_election(town.election, town.organiser, "The roll was wrong.")
    assert personal_data.sweep(town.organisation, timezone.now()) == 3
