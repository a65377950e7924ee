import re
from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test import Client

from elections.actions.paper_completion import complete_paper
from elections.engine.plain import plain_winners
from elections.engine.profile import Profile
from elections.models import Ballot, Paper, PaperBatch, Result
from elections.paper import Summary, awaits_paper, summary
from elections.paper.layout import Layout
from foundation.access.audit import entries_about
from foundation.access.permissions import Role
from foundation.jobs.models import Job
from tests.elections.factories import Booth, hidden
from tests.elections.paper.polling import Worker, city, complete, race, strike, town

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]


def waiting(*papers, struck_off):
    vote = town(struck_off=struck_off).cast("Pool", "Park").close()
    worker = Worker(vote).start()
    for paper in papers:
        worker.type(paper or "", do="" if paper else "spoilt")
    return vote, worker


def test_the_count_does_not_wait_if_nobody_was_struck_off():
    vote = town().cast("Pool").close()
    assert Result.objects.get(official=True).voters == 1
    assert "Nobody voted on paper" in vote.staff().get(vote.manage("checklist")).text


def test_nothing_is_counted_or_published_until_paper_is_complete():
    vote, _worker = waiting("2", None, struck_off=3)
    for step in ("count", "publish"):
        vote.staff().post(vote.manage(step))
    assert not Result.objects.exists()
    assert not vote.set().election.has_public_totals
    page = vote.staff().get(vote.manage("checklist")).text
    figures = dict(re.findall(r"<dt>([^<]*)</dt><dd>(\d+)<", page))
    expected = {"Struck off": "3", "Entered": "2", "Of those, spoilt": "1", "Missing": "1"}
    assert expected.items() <= figures.items()


def test_paper_cannot_be_declared_complete_while_voting_is_open():
    vote = town(struck_off=1)
    Worker(vote).start().type("1")
    assert "after the vote closes" in complete(vote).text
    assert (awaits_paper(vote.election), Ballot.objects.count()) == (True, 0)


def test_missing_papers_need_a_reason_which_the_public_sees_with_the_numbers(client):
    vote, _worker = waiting("2", None, struck_off=3)
    assert complete(vote).status_code == 422
    assert awaits_paper(vote.election)
    complete(vote, reason="One voter took the paper home.")
    page = client.get(vote.publish().url("results")).text
    for words in (
        "One voter took the paper home.",
        "Handed out: 3. Entered: 2. Missing: 1.",
        "2 voted online and 2 on paper",
        "1 of those papers was spoilt",
    ):
        assert words in page


def test_an_organiser_agrees_only_to_the_numbers_that_they_saw():
    vote, worker = waiting("2", struck_off=2)
    seen = vars(summary(vote.election))
    worker.post("paper_withdraw", worker.batch)
    assert "numbers changed" in complete(vote, **seen, reason="One is lost.").text
    assert awaits_paper(vote.election)


def test_completing_erases_the_papers_and_ends_every_change():
    vote = town(struck_off=2)
    code, organiser = vote.codes.pop(), Worker(vote, Role.ORGANISER)
    strike(vote, code)
    signed = hidden(organiser.find(code), "voter")
    organiser.upload("1,2,3,4\nx\n")
    organiser.start().type("2")
    complete(vote.close(), reason="Lost.")
    assert not Paper.objects.exists()
    assert set(PaperBatch.objects.values_list("fingerprint", flat=True)) == {""}
    for page in (
        organiser.type("1"),
        organiser.post("paper_withdraw", organiser.batch),
        organiser.post("paper_undo", voter=signed, reason="Oops"),
        organiser.preview("1,2,3,4\nx\n"),
    ):
        assert "declared complete" in page.text
    assert (summary(vote.election), Ballot.objects.count()) == (Summary(3, 2, 0), 2)


@pytest.mark.django_db(transaction=True)
def test_racing_organisers_put_the_papers_in_once_and_start_one_count():
    vote, _worker = waiting("2", "3", struck_off=2)
    race(*[lambda: complete_paper(vote.election, vote.organiser, Summary(2, 2, 0))] * 4)
    acts = Counter(entry.action for entry in entries_about(vote.election))
    assert (Ballot.objects.count(), acts["paper.completed"], acts["vote.counted"]) == (4, 1, 1)
    assert Job.objects.filter(title="Counting the ballots").count() == 1
    assert not vote.election.public_acts.exists()


def test_undoing_the_only_strike_off_after_closing_starts_the_count():
    vote = town().cast("Pool")
    strike(vote, vote.codes[0])
    Worker(vote.close(), Role.ORGANISER).undo(vote.codes[0])
    assert Result.objects.get(official=True).voters == 1


def random_choices(random, district):
    """What a voter writes beside each option, by its title."""
    choices = dict.fromkeys(random.sample(["Pool", "Park", "Café", "Bench"], 2), 1)
    choices |= dict.fromkeys(random.sample(["For", "Against", "Abstain"], random.randint(0, 1)), 1)
    own = {
        "East": random.choice([{"Bridge": 1, "Lamps": 1}, {"Trees": 1}, {}]),
        "North": dict(zip(random.sample(["Stage", "Rink", "Pump"], 2), [4, 1], strict=True)),
        "South": dict(zip(random.sample(["Well", "Path", "Mural"], 2), [1, 2], strict=True)),
    }
    return choices | own[district]


def cast_online(vote, sheet, code, choices):
    booth, data = Booth(vote, code), {"do": "cast"}
    for section in sheet.sections:
        part, marked = section.contest, [li for li in section.lines if li.title in choices]
        if not marked:
            data |= {f"choice-{part.pk}": "blank"} if part.is_motion else {f"blank-{part.pk}": "on"}
        elif part.takes_numbers:
            data |= {f"mark-{part.pk}-{li.option.pk}": choices[li.title] for li in marked}
        else:
            data[f"choice-{part.pk}"] = [line.option.key for line in marked]
    sent = booth.client.post(vote.url("ballot"), data | {"pass": booth.signed_pass})
    assert sent.status_code == 302


def type_in(worker, sheet, choices):
    words = [
        f"{number}={choices[line.title]}" if line.contest.takes_numbers else str(number)
        for number, line in sheet.lines.items()
        if line.title in choices
    ]
    assert worker.type(" ".join(reversed(words))).status_code == 200


def test_a_paper_in_the_box_is_byte_for_byte_like_the_same_choices_cast_online():
    vote = city().open()
    sheet, (online, on_paper, *_) = Layout(vote.election).sheet("South"), vote.homes["South"]
    choices = {"Pool": 1, "Bench": 1, "Well": 1, "Mural": 2}
    cast_online(vote, sheet, online, choices)
    strike(vote, on_paper)
    type_in(Worker(vote).start("South"), sheet, choices)
    complete(vote.close())
    with connection.cursor() as cursor:
        one, other = cursor.execute("SELECT * FROM elections_ballot").fetchall()
    assert one[1:] == other[1:]
    assert all(re.fullmatch("[0-9a-f]{64}", row[0]) for row in (one, other))


def test_online_typed_and_uploaded_ballots_together_give_what_the_plain_rules_give():
    vote, random, everyone = city(codes=9).open(), Random(4), []
    worker, layout = Worker(vote), Layout(vote.election)
    for district, codes in vote.homes.items():
        sheet, ballots = layout.sheet(district), [random_choices(random, district) for _ in codes]
        everyone += ballots[:8]
        for code, choices in zip(codes[:3], ballots, strict=False):
            cast_online(vote, sheet, code, choices)
        for code in codes[3:]:
            worker.strike(code)
        worker.start(district).type(do="spoilt")
        for choices in ballots[3:5]:
            type_in(worker, sheet, choices)
        titles = [line.title for line in sheet.lines.values()]
        rows = [titles, *([str(ballot.get(t, "")) for t in titles] for ballot in ballots[5:8])]
        worker.upload("\n".join(map(";".join, rows)))
    complete(vote.close())
    for name, part in vote.parts.items():
        part.refresh_from_db()
        part.election.refresh_from_db()
        options = list(part.options.all())
        points = (lambda rank: 4 - rank) if name == "South" else int
        ballots = [{o.key: points(b[o.title]) for o in options if o.title in b} for b in everyone]
        ballots = [ballot for ballot in ballots if ballot]
        result = part.results.get(official=True)
        totals = {o.key: sum(ballot.get(o.key, 0) for ballot in ballots) for o in options}
        assert (result.voters, result.points or result.votes) == (len(ballots), totals)
        profile = Profile.of([option.for_engine() for option in options], ballots)
        assert set(result.count.winners) == plain_winners(profile, part.method())
    page = Client().get(vote.publish().url("results")).text
    assert "9 voted online and 18 on paper" in page
    assert "3 of those papers were spoilt" in page
