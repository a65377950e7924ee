import pytest
from django.test import Client

from elections.models import RollUpload, Voter
from elections.templatetags.elections import manage_url
from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from tests.elections.voters.town import ROLL, Town, by_code, codes_in, is_ballot, text_of
from tests.foundation.access.factories import make_member, signed_in

pytestmark = pytest.mark.django_db

EMAIL, HER = "zaneta@example.org", "Żaneta Łęcka"
HUSBAND = f"Jan Nowak,{EMAIL},555,1950-01-01,,,"
BORN = {"day": "27", "month": "3", "year": "1958"}


@pytest.fixture
def town(smtp_server):
    return Town(links=True, identity=True).enrol().open()


def url_of(town, name=HER):
    return manage_url("voter_details", town.election, town.election.voters.get(name=name).pk)


def correct(town, who=HER, **changes):
    shown = town.client.get(url_of(town, who)).context["form"].initial
    return town.client.post(url_of(town, who), shown | changes, follow=True)


def data_link(town, smtp_server):
    Client().post(f"/your-data/{town.organisation.slug}/", {"email": EMAIL})
    return smtp_server.link()


def test_the_help_desk_leads_to_the_details_of_this_vote_s_people_only(town):
    assert url_of(town) in town.client.post(town.manage("help_desk"), {"typed": EMAIL}).text
    for number in (Town().enrol().election.voters.first().pk, 10**30):
        url = manage_url("voter_details", town.election, number)
        assert town.client.post(url, {"erase": ""}).status_code == 404


def test_a_new_email_address_ends_the_old_link_and_its_open_ballot(town, smtp_server):
    town.mail()
    (old,) = codes_in(smtp_server.link(0))
    stranger = by_code(old)
    for _ in range(2):
        assert "are saved" in correct(town, email="Right@Example.org", issue=0).text
    town.finish(stranger)
    town.mail()
    assert not is_ballot(by_code(old))
    assert smtp_server.recipients[3:] == ["right@example.org"]
    town.finish(by_code(*codes_in(smtp_server.link())))
    assert not is_ballot(town.by_identity())
    assert town.election.ballots.count() == 1
    entry = AuditEntry.objects.get(action="vote.voter_corrected")
    assert entry.details == {"voter": Voter.objects.get(name=HER).pk, "parts": "email address"}


def test_only_a_new_postal_address_ends_the_printed_code(town):
    code = codes_in(text_of(town.print_codes()))[0]
    correct(town, district="North")
    assert is_ballot(by_code(code))
    correct(town, address="2 Right Street")
    assert not is_ballot(by_code(code))


def test_a_correction_that_leaves_the_addresses_alone_keeps_the_link(town, smtp_server):
    town.mail()
    correct(town, number="42")
    assert is_ballot(by_code(*codes_in(smtp_server.link(0))))


def test_a_corrected_birth_date_and_name_work_and_the_old_date_does_not(town):
    assert "date of birth again" in correct(town, name="Janet Lee").text
    correct(town, name="Janet Lee", **BORN | {"day": "28"})
    assert [is_ballot(town.by_identity(day=day)) for day in ("27", "28")] == [False, True]


def test_a_home_district_must_be_one_of_the_vote_s():
    town = Town().enrol()
    town.election.contests.update(district="North")
    assert correct(town, district="Nowhere").status_code == 422
    correct(town, district="North")
    assert Voter.objects.get(name=HER).district == "North"


@pytest.mark.parametrize(
    ("roll", "changes"),
    [
        (ROLL, {"name": "Janet Lee", "email": "j@example.org", "number": "9", **BORN}),
        (f"Name,Date of birth\n{HER},1958-03-28", BORN),
        (f"Name,Email\n{HER},{EMAIL}", {"name": "Janet Lee", "email": "j@example.org"}),
        (f"Name\n{HER}", {"name": "Janet Lee"}),
    ],
)
def test_the_uncorrected_file_does_not_add_the_person_again(roll, changes):
    town = Town().enrol(roll)
    assert "are saved" in correct(town, **changes).text
    assert town.names() == town.enrol(roll).names()


def test_a_correction_gives_nobody_a_second_vote(town):
    town.finish(town.by_identity())
    before, other = list(Voter.objects.values()), "Ольга Щукина"
    assert "has been used" in correct(town, number="1").text
    assert "vote twice" in correct(town, other, number="2270803628", is_another="on").text
    assert "two different people" in correct(town, other, email=EMAIL).text
    assert "changed this voter" in correct(town, other, district="North", issue=7).text
    RollUpload.objects.create(election=town.election, state="storing")
    assert "still being added" in correct(town, other, district="North").text
    assert list(Voter.objects.values()) == before
    RollUpload.objects.filter(state="storing").delete()
    assert "are saved" in correct(town, other, email=EMAIL, is_another="on").text


def test_odd_details_are_refused_and_nothing_is_saved(smtp_server):
    town = Town(codes=False, links=True).enrol()
    before = list(Voter.objects.values())
    for odd in ({"name": "a" * 301}, {"year": "²²²²"}, {"issue": "x"}, {"email": ""}):
        assert correct(town, **odd).status_code == 422, odd
        assert list(Voter.objects.values()) == before, odd


def test_an_organiser_exports_and_erases_one_of_two_who_share_an_address(town):
    url = url_of(town.enrol(ROLL + HUSBAND), "Jan Nowak")
    copy = town.client.post(url, {"download": ""})
    assert copy.json()["Name"] == "Jan Nowak"
    assert "aneta Ł" not in copy.text
    town.client.post(url, {"erase": ""})
    assert "Nowak" not in str([*Voter.objects.values(), *AuditEntry.objects.values()])
    assert is_ballot(town.by_identity())
    logged = set(AuditEntry.objects.values_list("action", flat=True))
    assert logged >= {"vote.voter_exported", "vote.voter_erased"}


def test_someone_with_no_address_is_erased_after_closing():
    town = Town(identity=True).enrol(ROLL.replace(EMAIL, "")).open().close()
    town.client.post(url_of(town), {"erase": ""})
    assert Voter.objects.filter(erased=True, name="", identity_hash="").count() == 1


@pytest.mark.parametrize("is_erased", [False, True])
@pytest.mark.parametrize("same_vote", [False, True])
def test_a_shared_address_gets_and_erases_nothing(town, smtp_server, client, same_vote, is_erased):
    his = town if same_vote else Town(town.organisation)
    his.enrol(ROLL.splitlines()[0] + "\n" + HUSBAND)
    if is_erased:
        his.client.post(url_of(his, "Jan Nowak"), {"erase": ""})
    before, link = list(Voter.objects.values()), data_link(town, smtp_server)
    owner = signed_in(make_member(town.organisation, Role.OWNER))
    for asker, url in ((client, link), (owner, f"/manage/{town.organisation.slug}/personal-data/")):
        assert "at the help desk" in asker.post(url, {"email": EMAIL}).text
        assert "Lists of voters" not in asker.post(url, {"email": EMAIL, "download": ""}).json()
        asker.post(url, {"email": EMAIL, "erase": ""})
    assert list(Voter.objects.values()) == before


def test_an_address_of_one_s_own_names_its_voter_and_reaches_every_vote(town, smtp_server, client):
    Town(town.organisation).enrol(f"Name,Email\nLECKA Zaneta,{EMAIL}")
    link = data_link(town, smtp_server)
    assert "This is about" in client.get(link).text
    assert len(client.post(link, {"download": ""}).json()["Lists of voters"]) == 2
    client.post(link, {"erase": ""})
    assert Voter.objects.filter(erased=True).count() == 2
