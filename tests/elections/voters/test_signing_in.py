import ssl

import pytest
import trustme
from django.contrib.sessions.models import Session
from django.test import Client

from elections.electorate import fetching
from elections.electorate.personal_data import erase_voter
from elections.models import Voter, WaysIn
from foundation.access.models import AuditEntry
from tests.elections.voters.provider import OTHER_KEY, SECRET, running_provider
from tests.elections.voters.town import ROLL, Town, is_ballot

pytestmark = pytest.mark.django_db


def set_up(provider, roll=ROLL, **choices):
    town = Town()
    assert town.client.post(town.manage("ways_in"), provider.form | choices).status_code == 302
    return (town.enrol(roll) if roll else town).open()


def go_away(town, provider, client):
    back = provider.authorise(client.get(town.url("sign_in"))["Location"])
    return back[back.index("/votes/") :]


def sign_in(town, provider):
    client = Client()
    return client.get(go_away(town, provider, client), follow=True)


def test_a_confirmed_email_finds_the_person_whose_other_ways_are_then_used_up(provider):
    town = set_up(provider, identity="on")
    sessions = Session.objects.count()
    town.finish(sign_in(town, provider))
    assert town.election.voters.get(has_voted=True).name == "Żaneta Łęcka"
    assert "already been used" in town.by_identity().text
    assert "already been used" in sign_in(town, provider).text
    assert Session.objects.count() == sessions


@pytest.mark.parametrize(
    "claims",
    [
        {"iss": "https://other.example.org"},
        {"aud": "another-client"},
        {"aud": ["town-votes", "another-client"], "azp": "another-client"},
        {"exp": 1_000_000},
        {"nonce": "another"},
        {"nonce": None},
        {"sub": None},
        {"email_verified": False},
        {"email_verified": None},
        {"email": "stranger@example.org"},
    ],
    ids=str,
)
def test_a_token_with_a_wrong_claim_opens_no_ballot(provider, claims):
    town = set_up(provider)
    assert is_ballot(sign_in(town, provider))
    provider.claims |= claims
    assert sign_in(town, provider).status_code == 403


@pytest.mark.parametrize(("name", "value"), [("key", OTHER_KEY), ("algorithm", "none")])
def test_a_token_that_the_provider_did_not_sign_opens_no_ballot(provider, name, value):
    town = set_up(provider)
    setattr(provider, name, value)
    assert "could not be sure" in sign_in(town, provider).text


def test_the_way_back_works_once_and_only_in_the_browser_that_left(provider):
    town, mine, other = set_up(provider), Client(), Client()
    back = go_away(town, provider, mine)
    go_away(town, provider, other)
    assert other.get(back).status_code == Client().get(back).status_code == 403
    assert is_ballot(mine.get(back, follow=True))
    assert mine.get(back).status_code == 403


def test_a_chosen_claim_is_matched_to_the_number_and_may_come_from_userinfo(provider):
    town = set_up(provider, match="claim", claim="member")
    provider.userinfo = {"sub": "someone-else", "member": 77001}
    assert sign_in(town, provider).status_code == 403
    provider.userinfo["sub"] = "account-1"
    town.finish(sign_in(town, provider))
    assert town.election.voters.get(has_voted=True).name == "Ольга Щукина"


def test_an_address_that_two_voters_share_signs_in_neither(provider):
    town = set_up(provider, ROLL.replace("olga@", "zaneta@"))
    assert "share this email" in sign_in(town, provider).text


def test_with_no_roll_each_account_is_one_voter_stored_as_a_hash(provider):
    town = set_up(provider, roll=None, match="anyone")
    town.finish(sign_in(town, provider))
    assert not is_ballot(sign_in(town, provider))
    provider.claims["sub"] = "account-2"
    town.finish(sign_in(town, provider))
    assert town.election.ballots.count() == town.election.voters.count() == 2
    stored = str(list(Voter.objects.values()))
    assert "account-" not in stored
    assert "example.org" not in stored


def test_the_secret_is_never_shown_nor_sent_to_a_new_issuer(provider):
    town = Town()
    url = town.manage("ways_in")
    town.client.post(url, provider.form)
    assert SECRET not in town.client.get(url).text + str(WaysIn.objects.values().get())
    assert town.client.post(url, provider.form | {"secret": ""}).status_code == 302
    with running_provider() as other:
        assert "Enter the client secret" in town.client.post(url, other.form | {"secret": ""}).text


def test_an_internal_issuer_is_not_fetched_unless_the_site_allows_it(
    settings, monkeypatch, tmp_path
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    town = Town()
    with running_provider(tls) as provider:

        def save():
            return town.client.post(town.manage("ways_in"), provider.form)

        assert "private network" in save().text
        settings.INTERNAL_SIGN_IN_HOSTS = ["127.0.0.1"]
        assert "did not answer" in save().text  # Its certificate is not trusted yet.
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert not provider.requests
        assert save().status_code == 302


def test_plain_http_is_refused_by_default(provider, settings):
    settings.INTERNAL_SIGN_IN_HOSTS, town = [], Town()
    assert "must start with https" in town.client.post(town.manage("ways_in"), provider.form).text
    assert not provider.requests


def test_a_provider_that_names_another_issuer_or_is_slow_is_refused(provider, monkeypatch):
    town = Town()
    provider.described = {"issuer": "https://other.example.org"}
    assert "calls itself" in town.client.post(town.manage("ways_in"), provider.form).text
    provider.is_silent = True
    monkeypatch.setattr(fetching, "SECONDS", 0.05)
    assert "did not answer" in town.client.post(town.manage("ways_in"), provider.form).text


def test_the_client_secret_alone_can_be_changed_while_voting_is_open(provider):
    town = set_up(provider, secret="expired")
    assert not is_ballot(sign_in(town, provider))
    data = {"secret": SECRET, "issuer": "https://other.example.org", "match": "anyone"}
    town.client.post(town.manage("client_secret"), data)
    town.finish(sign_in(town, provider))
    town.client.post(town.manage("client_secret"), data)
    assert "already been used" in sign_in(town, provider).text
    stored = str([*AuditEntry.objects.values(), *WaysIn.objects.values()])
    assert stored.count("vote.client_secret_changed") == 2
    assert SECRET not in stored


def test_erasing_one_holder_of_a_shared_address_does_not_sign_them_in_as_the_other(provider):
    town = set_up(provider, ROLL + "Jan Nowak,zaneta@example.org,555,1950-01-01,,,")
    erase_voter(town.election.voters.get(name="Jan Nowak"), town.organiser)
    assert "share this email" in sign_in(town, provider).text
