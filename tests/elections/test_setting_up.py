import re
from datetime import UTC, datetime
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from elections.models import Ballot, Contest, Election, Option, Voter
from elections.roll import voter_with
from elections.templatetags.elections import manage_url
from tests.elections.factories import Booth, Vote, hidden

pytestmark = pytest.mark.django_db

DETAILS = {
    "key": "0123456789ab",
    "title": "New",
    "kind": "budget",
    "budget": "1,000.10",
    "currency": "PLN",
    "timezone": "Europe/Warsaw",
}
CODE = r"\b\w{4}-\w{4}-\w{4}-\w{4}\b"


def create(vote, **changed):
    url = reverse("elections:create", args=[vote.organisation.slug])
    return vote.staff().post(url, DETAILS | changed)


def upload(vote, text):
    file = SimpleUploadedFile("options.csv", text.encode())
    return vote.staff().post(manage_url("upload_options", vote.contest), {"file": file})


def test_the_same_form_sent_twice_creates_one_vote_with_safe_defaults(vote):
    assert create(vote).url == create(vote).url
    contest = Contest.objects.get(election__title="New")
    assert (contest.budget, contest.rule, contest.min_support) == (Fraction("1000.1"), "mes", 1)


def test_a_form_cannot_claim_another_organisations_vote(vote):
    assert create(vote, key=Vote().election.key).status_code == 422


def test_money_keeps_every_digit(vote):
    create(vote, budget="12345678901234567890.01")
    assert Contest.objects.get(election__title="New").budget * 100 == 1234567890123456789001


@pytest.mark.parametrize("budget", ["", "0", "-5", "lots", "1.234", "NaN"])
def test_a_doubtful_budget_is_refused(vote, budget):
    assert list(create(vote, budget=budget).context["form"].errors) == ["budget"]


@pytest.mark.parametrize(
    ("typed", "utc_hour"), [("2036-03-29T20:00", 19), ("2036-03-30T20:00", 18)]
)
def test_dates_are_read_in_the_votes_zone_on_either_side_of_a_clock_change(vote, typed, utc_hour):
    vote.organisation.timezone = "America/Lima"
    vote.organisation.save()
    create(vote, closes_at=typed)
    election = Election.objects.get(title="New")
    assert election.closes_at == datetime.fromisoformat(typed).replace(hour=utc_hour, tzinfo=UTC)
    assert f'value="{typed}"' in vote.staff().get(manage_url("details", election)).text


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        ({"closes_at": "2036-03-30T02:30"}, "clocks change"),
        ({"closes_at": "2036-10-26T02:30"}, "clocks change"),
        ({"closes_at": "2001-01-01T10:00"}, "has passed"),
        ({"closes_at": "soon"}, "Enter a date"),
        ({"opens_at": "2036-01-02T10:00", "closes_at": "2036-01-01T10:00"}, "close after"),
    ],
)
def test_an_impossible_date_is_refused(vote, dates, message):
    assert message in create(vote, **dates).text


def test_options_can_be_typed_changed_and_deleted(vote):
    staff, typed = vote.staff(), {"title": "Slide", "cost": "5.50", "categories": "Play, Parks,"}
    for _double_click in range(2):
        staff.post(manage_url("options", vote.contest), typed)
    slide = Option.objects.get(title="Slide")
    assert (slide.cost, slide.categories) == (Fraction(11, 2), ["Play", "Parks"])
    staff.post(manage_url("option", vote.contest, slide.pk), typed | {"cost": "7"})
    assert Option.objects.get(pk=slide.pk).cost == 7
    staff.post(manage_url("delete_option", vote.contest, slide.pk))
    assert Option.objects.count() == 4


def test_an_options_file_sent_twice_is_added_once(vote):
    for _double_click in range(2):
        assert upload(vote, "Name;Cost\nSlide;5\nSwing;6\n").status_code == 302
    assert Option.objects.count() == 6


@pytest.mark.parametrize("last_row", ["8,Swing,-6", "Pool,Swing,6"])
def test_one_bad_row_adds_nothing_and_is_named(vote, last_row):
    assert "Line 3" in upload(vote, f"id,title,cost\n7,Slide,5\n{last_row}\n").text
    assert Option.objects.count() == 4


def test_markup_in_an_option_stays_text(client):
    name = "<script>alert(1)</script>"
    vote = Vote(options={name: 10, "Park": 10}).open()
    pages = [Booth(vote).page, client.get(vote.url("vote"))]
    pages.append(client.get(vote.cast(name).close().publish().url("results")))
    for page in pages:
        assert name not in page.text
        assert "&lt;script&gt;alert(1)" in page.text


@pytest.mark.parametrize("is_open", [False, True])
def test_everything_freezes_at_opening(vote, is_open):
    if is_open:
        vote.open()
    contest, (first, second, *_) = vote.contest, Option.objects.all()
    rules = {"rule": "greedy", "min_choices": 1, "min_support": 2}
    for url, data in [
        (vote.manage("details"), DETAILS),
        (manage_url("rules", contest), rules),
        (manage_url("options", contest), {"title": "Slide", "cost": "5"}),
        (manage_url("option", contest, first.pk), {"title": "Lido", "cost": "5"}),
        (manage_url("delete_option", contest, second.pk), {}),
        (vote.manage("delete"), {}),
    ]:
        before = [list(model.objects.values()) for model in (Election, Contest, Option)]
        vote.staff().post(url, data)
        after = [list(model.objects.values()) for model in (Election, Contest, Option)]
        assert (before == after) == is_open, url


def test_a_preview_checks_a_ballot_and_stores_nothing(vote):
    data = {"do": "cast", f"choice-{vote.contest.pk}": "Pool"}
    assert "would count" in vote.open().staff().post(vote.manage("preview"), data).text
    assert not Ballot.objects.exists()


def test_a_double_click_neither_loses_nor_doubles_codes(vote):
    staff, url = vote.staff(), vote.manage("codes")
    form = {"size": 7, "secret": hidden(staff.get(url), "secret")}
    changes = {}, {"size": 9}, {"download": "", "size": 2}
    first, second, file = (staff.post(url, form | change) for change in changes)
    codes = re.findall(CODE, first.text)
    assert codes == re.findall(CODE, second.text) == file.text.split()[1:]
    assert len({voter_with(code).pk for code in codes}) == 7
    assert Voter.objects.count() == 12 + 7
    assert not re.findall(CODE, staff.get(url).text)


def test_list_pages_take_as_many_queries_for_many_votes_as_for_few(
    vote, client, django_assert_num_queries
):
    staff = vote.open().staff()
    for _ in range(2):
        Vote(vote.organisation).open().close()
        Vote(vote.organisation).open()
        with django_assert_num_queries(8):
            client.get("/")
        with django_assert_num_queries(6):
            staff.get(vote.organisation.get_absolute_url())
