import gzip
import random
import string

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from deliberation.actions.arguing import argue, endorse, rate
from deliberation.actions.withdrawing import erase_positions
from deliberation.models import Argument, Rating
from deliberation.queries import best_arguments
from elections.actions.contests import add_contest
from foundation.access.models import Organisation
from foundation.messages import InputError
from tests.deliberation.factories import Talk
from tests.elections.factories import Booth, Vote

pytestmark = pytest.mark.django_db
FRAGMENT = {"HX-Request": "true"}


def option(talk, name):
    return talk.vote.contest.options.get(key=name).pk


def test_an_argument_is_named_in_its_room_and_nameless_elsewhere():
    talk = Talk()
    ours, theirs = talk.round([0, 1], [2, 3])
    here, there = (talk.url("room_arguments", room.pk) for room in (ours, theirs))
    point = {"do": "argue", "option": option(talk, "Pool"), "side": "for", "text": "<b>Swim</b>"}
    for _ in range(2):
        assert talk.browser(0).post(here, point).url == here
    assert Argument.objects.count() == 1
    neighbour, stranger = talk.browser(1).get(here).text, talk.browser(2).get(there).text
    assert "&lt;b&gt;Swim" in neighbour
    assert "Person 0" in neighbour
    assert "&lt;b&gt;Swim" in stranger
    assert "Person 0" not in stranger
    assert talk.browser(2).post(here, point).url == talk.url("here")
    assert Argument.objects.count() == 1

    take_back = {"do": "take_back", "argument": Argument.objects.get().pk}
    talk.browser(1).post(here, take_back)
    assert Argument.objects.exists()
    talk.browser(0).post(here, take_back)
    assert not Argument.objects.exists()


def test_a_refused_argument_says_why_and_keeps_the_draft():
    talk, other = Talk(people=1), Talk(people=0)
    [room] = talk.round()
    point = {"do": "argue", "option": option(talk, "Pool"), "side": "for", "text": "My draft"}

    def refusal(**changes):
        address, data = talk.url("room_arguments", room.pk), point | changes
        page = talk.browser(0).post(address, data, headers=FRAGMENT)
        assert page.status_code == 422
        assert f">{data['text']}</textarea>" in page.text
        assert "<html" not in page.text
        return page.text

    assert "401 characters long" in refusal(text="x" * 401)
    assert "for the option or against" in refusal(side="")
    for wrong in ("", "9" * 30, option(other, "Pool")):
        assert "Choose which option" in refusal(option=wrong)
    talk.deliberation.participants.update(muted=True)
    assert "muted" in refusal()
    assert not Argument.objects.exists()


def test_a_seat_that_was_given_up_cannot_write():
    talk = Talk(people=1)
    talk.round()
    seat = talk.seat(0)
    argue(seat, option(talk, "Pool"), True, "In time")
    talk.round()
    with pytest.raises(InputError, match="no longer in this room"):
        argue(seat, option(talk, "Pool"), True, "Too late")


def test_a_point_that_crosses_the_sides_beats_one_that_only_its_own_side_likes():
    talk = Talk(people=9)
    talk.poll("opening_poll", *["Pool"] * 7, "Park")
    talk.round()
    pool = option(talk, "Pool")
    rate(talk.seat(8), {pool: 1})
    rate(talk.seat(8), {pool: 5})  # They missed the poll, and started out against.
    fans = [1, 2, 3, 4]
    praise = {
        "Cheer": [*fans, 5, 6],
        "Too few to hide in": [1, 7],
        "Bridge": [*fans, 7],
        "Won over": [*fans, 8],
    }
    for text, endorsers in praise.items():
        argument = argue(talk.seat(0), pool, True, text)
        for person in endorsers * 2:
            endorse(talk.seat(person), argument.pk)
    with pytest.raises(InputError, match="other people"):
        endorse(talk.seat(0), argument.pk)
    best = [(each.text, each.good, each.both_sides) for each in best_arguments(talk.deliberation)]
    assert best == [
        ("Bridge", 5, True),
        ("Won over", 5, True),
        ("Cheer", 6, False),
        ("Too few to hide in", 2, False),
    ]


def test_staff_without_a_required_second_step_cannot_read_a_drafts_points():
    talk = Talk()
    talk.round()
    pool = option(talk, "Pool")
    for is_for in (True, False):
        argue(talk.seat(0), pool, is_for, f"Pool-{is_for}")
    staff, points = talk.staff(), talk.url("ballot_arguments", pool)
    assert "Pool-True" in staff.get(points).text
    Organisation.objects.update(requires_second_factor=True)
    assert staff.get(points).status_code == 404


def test_the_ballot_shows_as_many_points_for_as_against_and_never_changes():
    talk = Talk()
    talk.round()
    pool, park = option(talk, "Pool"), option(talk, "Park")
    points = [argue(talk.seat(0), pool, True, f"Pool-yes-{n}") for n in range(3)]
    endorse(talk.seat(1), points[2].pk)
    argue(talk.seat(0), pool, False, "<i>Pool-no")
    rude = argue(talk.seat(0), pool, False, "Rude")
    Argument.objects.filter(pk=rude.pk).update(hidden=True)
    for n in range(2):
        argue(talk.seat(0), park, True, f"Park-yes-{n}")
    preview = talk.staff().get(talk.vote.manage("preview")).text
    alone = talk.url("ballot_arguments", pool)
    assert talk.browser(0).get(alone).status_code == 404
    talk.finish().vote.open()
    erase_positions(talk.people[0])
    assert not Argument.objects.exists()
    for page in (preview, Booth(talk.vote).page.text):
        for shown in (
            "Pool-yes-2",
            "&lt;i&gt;Pool-no",
            "Park-yes-0",
            "Nobody made a point against",
        ):
            assert shown in page
        for kept_off in ("Pool-yes-0", "Pool-yes-1", "Park-yes-1", "Rude", "Person 0"):
            assert kept_off not in page
    assert "Pool-yes-2" in talk.browser(0).get(alone).text


def test_a_long_ballot_stays_light_and_makes_no_query_for_each_option():
    def ballot(options):
        talk = Talk(people=1, vote=Vote(options={f"o{n}": 1 for n in range(options)}, codes=1))
        draw = random.Random(0)
        Argument.objects.bulk_create(
            Argument(
                deliberation=talk.deliberation,
                option=each,
                is_for=side,
                text="".join(draw.choices(string.ascii_letters, k=400)),
            )
            for each in talk.vote.contest.options.all()
            for side in (True, True, False, False)
        )
        talk.finish().vote.open()
        booth = Booth(talk.vote)
        with CaptureQueriesContext(connection) as queries:
            page = booth.client.get(talk.vote.url("ballot"))
        assert len(gzip.compress(page.content)) < 80_000
        return page.text, len(queries)

    (full, few), (linked, many) = ballot(50), ballot(160)
    assert few == many
    assert (full.count("Read them in a new tab"), linked.count("Read them in a new tab")) == (
        0,
        160,
    )


def test_ratings_show_how_a_view_changed_and_are_shared_only_as_promised():
    talk = Talk(people=3)
    [first] = talk.round()
    field = f"rating-{option(talk, 'Pool')}"

    def page(person, room, **data):
        address = talk.url("room_ratings", room.pk)
        browser = talk.browser(person)
        return (browser.post if data else browser.get)(address, data, headers=FRAGMENT).text

    page(0, first, **{field: 1})
    page(0, first, **{field: 2})
    assert "one of the five" in page(0, first, **{field: 6})
    talk.deliberation.ratings = "shared"
    talk.deliberation.save()
    page(0, first, **{field: 2})  # From a page that still promised privacy.
    assert "Person 0" not in page(1, first)
    ours, theirs = talk.round([0, 1], [2])
    assert "Very bad, then Bad, then Very good" in page(0, ours, shared="", **{field: 5})
    assert "Very good</span> Person 0" in page(1, ours)
    assert "Person 0" not in page(2, theirs)
    assert list(Rating.objects.values_list("value", "shared")) == [(2, False), (5, True)]


def test_a_motion_is_argued_about_and_rated_as_one_thing():
    talk = Talk()
    talk.deliberation.contest = motion = add_contest(
        talk.vote.election, talk.organiser, kind="motion", title="Close the road"
    )
    (room,) = talk.round()
    argue(talk.seat(0), motion.options.get(key="for").pk, False, "Traffic moves elsewhere")
    for panel in ("room_arguments", "room_ratings"):
        page = talk.browser(1).get(talk.url(panel, room.pk), headers=FRAGMENT).text
        assert "Close the road" in page
        assert "Abstain" not in page
    talk.finish().vote.open()
    assert "Traffic moves elsewhere" in Booth(talk.vote).page.text
