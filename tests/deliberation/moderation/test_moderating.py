import pytest

from deliberation import moderation
from deliberation.actions import arguing, chat, moderating, recommending
from deliberation.actions.arguing import argue
from deliberation.models import Complaint, Message, Stance, Turn
from elections.templatetags.lifecycle import headline
from foundation.access import audit
from foundation.messages import InputError
from tests.deliberation.factories import Talk
from tests.elections.factories import Booth

pytestmark = pytest.mark.django_db


def log(talk):
    entries = audit.entries_about(talk.vote.election).filter(action__startswith="discussion.")
    lines = audit.lines(talk.organisation, entries.reverse())
    return [line.what.removesuffix(" (Town budget)") for line in lines]


def test_a_glance_shows_who_has_not_spoken_in_few_queries(django_assert_num_queries):
    talk = Talk(people=5)
    talk.round()
    chat.say(talk.seat(1), "In the round before", "key")
    rooms = talk.round([0, 1], [2, 3, 4])
    chat.say(talk.seat(0), "Hello", "key")
    Turn.objects.create(room=rooms[1], participant=talk.people[2], state="done")
    Turn.objects.create(room=rooms[1], participant=talk.people[3], state="passed")
    recommending.draft(talk.seat(4), "Plant trees.")
    talk.deliberation.participants.filter(name="Person 3").update(seen_at=None)
    with django_assert_num_queries(7):
        glances = moderation.glances(rooms)
    seen = [(g.here, g.messages, [member.person.name for member in g.silent]) for g in glances]
    assert seen == [(2, 1, ["Person 1"]), (2, 0, ["Person 3"])]
    assert "Person 3 (away)" in talk.staff().get(talk.manage("moderate")).text


def test_a_broadcast_reaches_each_open_room_once():
    talk = Talk()
    staff, form = talk.staff(), {"text": "Five minutes left", "form_key": "key"}
    refused = staff.post(talk.manage("moderate"), form)
    assert refused.status_code == 422
    assert "Five minutes left</textarea>" in refused.text
    talk.round()
    one, two = talk.round([0, 1], [2, 3])
    for _ in range(2):
        staff.post(talk.manage("moderate"), form)
    staff.post(talk.manage("moderate_room", two.pk), form | {"text": "Only you"})
    assert list(Message.objects.values_list("room", "text")) == [
        (one.pk, "Five minutes left"),
        (two.pk, "Five minutes left"),
        (two.pk, "Only you"),
    ]
    assert log(talk) == [
        "Told every room: “Five minutes left”",
        "Told Room 2 (2. Talk in small groups): “Only you”",
    ]


def test_a_report_waits_until_its_message_is_hidden_or_kept():
    talk = Talk()
    room, other = talk.round([0, 1], [2, 3])
    rude, fine = (chat.say(talk.seat(0), text, "key") for text in ("<b>Rude", "Fine"))
    staff = talk.staff()
    talk.browser(2).post(talk.url("report_message", room.pk, 1))
    assert talk.browser(2).get(talk.url("report_message", other.pk, 1)).status_code == 404
    assert not Complaint.objects.exists()
    assert "&lt;b&gt;Rude" in talk.browser(1).get(talk.url("report_message", room.pk, 1)).text
    for number in (1, 1, 2):
        talk.browser(1).post(talk.url("report_message", room.pk, number), {"reason": "Unkind"})
    page = staff.get(talk.manage("moderate")).text
    assert "2 messages were reported" in page
    assert page.count("Reported by Person 1: Unkind") == 2
    for message, do in [(rude, "hide"), (fine, "keep")] * 2:
        staff.post(talk.manage("moderate_said", "message", message.pk), {"do": do})
    assert moderation.reported(talk.deliberation) == []
    assert list(room.messages.values_list("hidden", flat=True)) == [True, False]
    assert "Rude" not in talk.browser(1).get(talk.url("report_message", room.pk, 1)).text
    assert log(talk) == [
        "Hid message 1 in Room 1 (1. Talk in small groups).",
        "Kept the reported message 2 in Room 1 (1. Talk in small groups).",
    ]


def test_whatever_people_write_can_be_hidden_and_shown_again():
    talk, stranger = Talk(), Talk(people=0)
    [room] = talk.round()
    seat, option = talk.seat(0), talk.vote.contest.options.first()
    trees = recommending.draft(seat, "Word-recommendation")
    recommending.take_stance(seat, trees.pk, 1, False, "Word-stance")
    things = {
        "argument": arguing.argue(seat, option.pk, True, "Word-argument"),
        "recommendation": trees,
        "amendment": recommending.amend(seat, trees.pk, 1, "Word-amendment"),
        "stance": Stance.objects.get(),
    }
    staff, reader = talk.staff(), talk.browser(1)
    for kind, thing in things.items():
        panel = talk.url(
            "room_arguments" if kind == "argument" else "room_recommendations", room.pk
        )
        word = f"amendment-{thing.pk}" if kind == "amendment" else f"Word-{kind}"
        assert moderation.hideable(stranger.deliberation, kind, thing.pk) is None
        for do in ("hide", "show"):
            staff.post(talk.manage("moderate_said", kind, thing.pk), {"do": do})
            assert (word in reader.get(panel).text) == (do == "show")
    assert len(log(talk)) == 8
    page = staff.get(talk.manage("moderate_room", room.pk)).text
    assert all(f"Word-{kind}" in page for kind in things)


def test_muting_and_removing_take_effect_at_once_and_the_log_holds_no_name():
    talk = Talk()
    [room] = talk.round()
    seat, person, staff = talk.seat(0), talk.people[0], talk.staff()
    address, panel = talk.manage("moderate_person", person.pk), talk.url("room_ratings", room.pk)
    for _ in range(2):
        staff.post(address, {"do": "mute"})
    with pytest.raises(InputError, match="muted"):
        chat.say(seat, "Hello", "key")
    staff.post(address, {"do": "unmute"})
    chat.say(seat, "Hello", "key")
    assert "Remove Person 0 from" in staff.get(address).text
    assert talk.browser(0).get(panel).status_code == 200
    staff.post(address, {"do": "remove"})
    assert not person.seats.held().exists()
    assert talk.browser(0).get(panel).url == talk.url("here")
    assert "Let back in" in staff.get(talk.manage("moderate_people"), {"name": "son 0"}).text
    moderating.set_removed(person, talk.organiser, False)
    assert log(talk) == [
        f"Muted participant {person.pk}.",
        f"Let participant {person.pk} write again.",
        f"Removed participant {person.pk}.",
        f"Let participant {person.pk} come back.",
    ]


def test_a_point_comes_off_an_open_ballot_only_with_a_public_reason():
    talk = Talk(people=2)
    talk.round()
    pool = talk.vote.contest.options.get(key="Pool").pk
    rude, orphan = (argue(talk.seat(n), pool, bool(n), t) for n, t in enumerate(["Rude", "Vile"]))
    talk.finish().vote.open()
    orphan.delete()
    staff, booth, acts = talk.staff(), Booth(talk.vote), talk.vote.election.public_acts
    address = talk.manage("moderate_said", "argument", rude.pk)
    assert "off the ballot?" in staff.post(address, {"do": "hide"}).text
    assert staff.post(address, {"do": "hide", "reason": " "}).status_code == 422
    assert all(word in booth.client.get(talk.vote.url("ballot")).text for word in ("Rude", "Vile"))

    copy = talk.deliberation.ballot_arguments.get(text="Vile")
    of_copy = talk.manage("moderate_said", "ballot-argument", copy.pk)
    assert of_copy in staff.get(talk.manage("moderate")).text
    for each in (address, address, of_copy):
        staff.post(each, {"do": "hide", "reason": "It insults a neighbour"})
    for page in (talk.vote.url("ballot"), talk.url("ballot_arguments", pool)):
        text = booth.client.get(page).text
        assert ("Rude" in text, "Vile" in text, text.count("took this point off")) == (0, 0, 2)
    assert talk.deliberation.arguments.get().hidden
    assert [headline(act) for act in acts.all()] == 2 * [
        "A point about “Pool” was taken off the ballot."
    ]
    staff.post(address, {"do": "show", "reason": "A mistake"})
    assert "Rude" in booth.client.get(talk.vote.url("ballot")).text
    assert acts.count() == 3
