import csv
import io
import re

import pytest
from django.test import Client

from deliberation import demo
from deliberation.actions import chat
from deliberation.actions.course import advance
from deliberation.engine.changes import comparing
from deliberation.models import Deliberation, Rating
from deliberation.report.exports import EXPORTS
from foundation.access.permissions import Role
from tests.deliberation.factories import Talk
from tests.elections.factories import Vote, hidden
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.foundation.languages.translating import assert_reads, read, translate

pytestmark = pytest.mark.django_db


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def table(client, talk, name):
    response = client.get(talk.manage("report_file", name))
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


@pytest.fixture
def talk():
    """Seven for the pool and park, five for the café and bench, and one who left early."""
    talk = Talk(people=13, vote=Vote(codes=4, rule="greedy"))
    talk.poll("opening_poll", *["Pool Park"] * 7, *["Café Bench"] * 5, "Bench")
    room, _ = talk.round(range(8), range(8, 13))
    chat.say(talk.seat(0), "=SUM(1) <b>hello</b>", "form")
    chat.set_hidden(chat.say(talk.seat(1), "Something rude", "form"), True)
    options = {option.key: option for option in talk.vote.contest.options.all()}
    for text, fans in (("Both <i>like</i> it", (0, 1, 2, 8, 9)), ("One side likes it", (7, 8, 9))):
        argument = talk.deliberation.arguments.create(
            room=room, author=talk.people[7], option=options["Café"], is_for=True, text=text
        )
        for fan in fans:
            argument.endorsements.create(participant=talk.people[fan])
    for key, values in (("Pool", [5, 5, 4, 4, 2]), ("Park", [1, 1, 1, 1])):
        for person, value in zip(talk.people, values, strict=False):
            Rating.objects.create(
                participant=person, option=options[key], stage=room.stage, value=value
            )
    closing = talk.poll("closing_poll", *["Pool Café"] * 7, *["Café Bench"] * 5)
    advance(talk.deliberation, None, closing)
    return talk


def test_the_report_tells_what_changed_and_is_public_only_with_the_result(talk):
    page = words(talk.staff().get(talk.manage("report")))
    for expected in (
        "Changed their answer 7 of 12 who answered both polls",
        "Would win after the discussion, but not before: “Café” and “Bench”.",
        "Would have won before the discussion, but not after: “Park”.",
        "1 other answer is left out.",
        "Café 42% Wins 100%",
        "would win in the last poll: 2 of 2.",
        "Pool 4.0 (5)",
        "Both &lt;i&gt;like&lt;/i&gt; it 5 people",
        "Pairs who met 38",
        "2 separate circles",
    ):
        assert expected in page
    for withheld in ("1.0 (4)", "One side likes it", "Person 7", "Real vote"):
        assert withheld not in page

    public = talk.url("public_report")
    talk.vote.open().cast("Park", "Park", "Park Café", "Bench")
    assert "Real vote" not in talk.staff().get(talk.manage("report")).text
    talk.vote.close()
    assert "Café 42% Wins 100% Wins 25%" in words(talk.staff().get(talk.manage("report")))
    assert Client().get(public).status_code == 404
    talk.vote.publish()
    assert public in Client().get(talk.vote.election.get_absolute_url(), follow=True).text
    assert "Café 42% Wins 100% Wins 25%" in words(Client().get(public))


def test_the_public_report_names_options_in_the_readers_language(talk):
    polish = {"Pool": "Basen", "Café": "Kawiarnia"}
    translate(talk.staff(), talk.vote.manage("languages"), polish)
    pool = talk.vote.contest.options.get(key="Pool")
    talk.deliberation.proposals.create(title="Pool", text="Dig it.", option=pool)
    talk.vote.open().cast("Park")
    talk.vote.close()
    talk.vote.publish()
    assert_reads(read(talk.url("public_report"), "pl"), polish)


def test_files_hold_the_data_and_never_join_an_answer_to_a_name_or_room(talk):
    staff = talk.staff()
    files = {name: table(staff, talk, name) for name in EXPORTS}
    said = [(row["person"], row["state"], row["text"]) for row in files["transcript"]]
    assert said == [("1", "shown", "'=SUM(1) <b>hello</b>"), ("2", "hidden", "")]
    assert len(files["polls"]) == 12 * 2 * 4
    assert sum(int(row["approved"]) for row in files["polls"] if row["option"] == "Café") == 5 + 12
    assert [(row["option"], row["rated_5"]) for row in files["ratings"]] == [("Pool", "2")]
    assert [(row["good"], row["both_sides"]) for row in files["arguments"]] == [
        ("5", "1"),
        ("3", "0"),
    ]
    greedy = next(row for row in files["measures"] if row["rule"] == "greedy")
    assert (greedy["winners"], float(greedy["rr"])) == ("Pool, Park", pytest.approx(7 / 12))
    described = {(row["file"], row["column"]) for row in files["codebook"]}
    for name, rows in files.items():
        assert all((f"{name}.csv", column) in described for column in rows[0])
        assert all(None not in row.values() for row in rows)
        assert ("Person 0" in str(rows)) == (name == "transcript-with-names")
        assert (talk.people[0].pseudonym in str(rows)) == (name == "polls")
        assert talk.people[12].pseudonym not in str(rows)
    researcher = signed_in(make_member(talk.organisation, Role.RESEARCHER))
    assert researcher.get(talk.manage("report_file", "transcript-with-names")).status_code == 403
    assert table(researcher, talk, "transcript") == files["transcript"]


def test_the_report_follows_changes_to_the_draft_and_a_failed_one_can_be_retried(talk, monkeypatch):
    staff, url = talk.staff(), talk.manage("report")
    talk.vote.contest.options.get(key="Pool").delete()
    with monkeypatch.context() as patch:
        patch.setattr(comparing, "compare", None)
        assert "This did not work" in staff.get(url).text
    assert "This did not work" in staff.get(url).text
    page = words(staff.post(url, follow=True))
    assert "Café Wins 42% Wins 100%" in page
    assert "Pool" not in page


@pytest.mark.parametrize(
    ("polls", "people", "expected"),
    [
        ([], 5, "No poll was answered"),
        (["opening_poll", "closing_poll"], 4, "Fewer than five people answered each poll"),
        (["opening_poll"], 5, "Pool Wins 100%"),
        (["closing_poll"], 5, "only one poll"),
        (["opening_poll", "closing_poll"], 5, "(PJR) Yes Yes"),
    ],
)
def test_there_is_a_report_with_either_poll_or_none(polls, people, expected):
    talk = Talk(people=people, vote=Vote(codes=1, seats=2))
    for kind in polls:
        talk.poll(kind, *["Pool"] * people)
    assert "no report yet" in talk.staff().get(talk.manage("report")).text
    assert expected in words(talk.finish().staff().get(talk.manage("report")))
    talk.vote.contest.delete()
    assert "In short" in talk.staff().get(talk.manage("report")).text


def test_the_demo_has_a_report_that_shows_a_change_and_a_room_to_join():
    organisation = make_organisation()
    user = make_member(organisation)
    demo.fill(organisation, user)
    [link] = demo.examples(organisation).values()
    demo.fill(organisation, user)
    assert list(demo.examples(organisation).values()) == [link]
    page = words(Client().get(f"/discussions/{demo.FINISHED_KEY}/report/"))
    assert re.search("but not before: [^.]*An evening bus", page)
    assert "One year is too short" in page
    visitor = Client()
    form = {"name": "Visitor", "secret": hidden(visitor.get(link), "secret")}
    room = visitor.post(link, form, follow=True)
    assert "Ten past six" in room.text
    assert Deliberation.objects.count() == 2
