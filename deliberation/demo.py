"""Two example discussions for the demo. The people and all that they say are made up."""

from datetime import timedelta
from fractions import Fraction
from random import Random

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from deliberation import demo_script as script
from deliberation.actions.planning import allow_join_link, attach
from deliberation.actions.reporting import ask_for_report
from deliberation.engine.groupings import schedule
from deliberation.models import (
    Deliberation,
    Endorsement,
    Message,
    Participant,
    PollAnswer,
    Rating,
    Room,
    Seat,
    Stage,
    Stance,
)
from deliberation.usual_plan import usual_stages
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.options import add_options
from elections.actions.phases import close_election, open_election
from elections.actions.setting_up import create_election
from elections.demo import MADE_UP, publish_example
from elections.engine.formats.options import OptionRow
from elections.models import Ballot, Election
from elections.receipts import new_receipt, tracker_of
from foundation import links
from foundation.access.models import Organisation, User
from foundation.jobs.actions import start_job

FINISHED_KEY, OPEN_KEY = "de0000000007", "de0000000008"
ROOM_SIZE = 6
VOTERS = 240
FORTNIGHT = 14 * 24 * 60


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add whichever examples are missing."""
    present = set(Election.objects.values_list("key", flat=True))
    if FINISHED_KEY not in present:
        _finished(organisation, user)
    if OPEN_KEY not in present:
        _under_way(organisation, user)


def examples(organisation: Organisation) -> dict[str, str]:
    talks = Deliberation.objects.filter(election__organisation=organisation)
    talk = talks.filter(election__key=OPEN_KEY).first()
    if talk is None or not (talk.takes_people and talk.join_token):
        return {}
    address = links.absolute(reverse("deliberation:join", args=[talk.key, talk.join_token]))
    return {"Join a discussion in small groups": address}


def _finished(organisation: Organisation, user: User) -> None:
    title = "Town and villages fund: last spring’s assembly"
    talk, random = _attach(organisation, user, FINISHED_KEY, title, usual_stages()), Random(1)
    people, stages = _people(talk, len(script.NAMES)), list(talk.stages.all())
    clock = timezone.now() - timedelta(days=200)
    for stage in stages:
        stage.state, stage.started_at = Stage.State.DONE, clock
        stage.ends_at = clock = clock + timedelta(minutes=stage.minutes or 0)
        stage.option_keys = list(script.PROJECTS) if stage.is_poll else []
        stage.save()
    rounds = [stage for stage in stages if stage.kind == Stage.Kind.ROUND]
    plan = schedule(len(people), len(people) // ROOM_SIZE, len(rounds), talk.grouping, talk.seed)
    rooms = [
        _room(stage, number, [people[person] for person in group])
        for stage, groups in zip(rounds, plan, strict=True)
        for number, group in enumerate(groups, 1)
    ]
    _hold_views(talk, people, stages, rounds, random)
    _argue(rooms[0], people, random)
    _recommend(rooms[-1])
    talk.phase = Deliberation.Phase.FINISHED
    talk.save()
    _vote(talk, user, random)
    evening = clock.astimezone(organisation.zone).replace(hour=20, minute=0, second=0)
    Election.objects.filter(key=FINISHED_KEY).update(
        opens_at=evening + timedelta(days=1), closes_at=evening + timedelta(days=15)
    )
    ask_for_report(talk)


def _under_way(organisation: Organisation, user: User) -> None:
    """Its first round lasts for days, so that a visitor finds company at any time."""
    stages = [stage for stage in usual_stages() if stage["kind"] != Stage.Kind.OPENING_POLL]
    stages[0]["minutes"] = FORTNIGHT
    title = "Town and villages fund: this year’s assembly"
    talk, now = _attach(organisation, user, OPEN_KEY, title, stages), timezone.now()
    first = talk.stages.all()[0]
    first.state, first.started_at = Stage.State.CURRENT, now - timedelta(hours=1)
    first.ends_at = now + timedelta(minutes=FORTNIGHT)
    first.save()
    people = _people(talk, ROOM_SIZE - 2)
    talk.participants.update(seen_at=now)
    room = _room(first, 1, people)
    _argue(room, people, Random(2))
    _recommend(room)
    talk.phase = Deliberation.Phase.RUNNING
    talk.save()
    allow_join_link(talk, user, True)


def _attach(
    organisation: Organisation, user: User, key: str, title: str, stages: list[dict[str, object]]
) -> Deliberation:
    place = {"timezone": organisation.timezone, "currency": organisation.currency}
    details = {"title": title, "description": MADE_UP, **place}
    contest = {"budget": Fraction(script.BUDGET), "rule": "greedy"}
    election = create_election(organisation, user, key, {**details}, {**contest})
    rows = [
        OptionRow(line, name, project.title, cost=Fraction(project.cost))
        for line, (name, project) in enumerate(script.PROJECTS.items(), 1)
    ]
    add_options(election.contests.get(), user, rows)
    settings = {"grouping": "iterative-random", "room_size": ROOM_SIZE, "seed": 1}
    return attach(election, user, stages, key=key, introduction=MADE_UP, **settings)


def _people(talk: Deliberation, number: int) -> list[Participant]:
    return Participant.objects.bulk_create(
        Participant(deliberation=talk, subject=f"example:{name}", name=f"{name} (made up)")
        for name in script.NAMES[:number]
    )


def _room(stage: Stage, number: int, people: list[Participant]) -> Room:
    room, start = stage.rooms.create(number=number), stage.started_at or timezone.now()
    Seat.objects.bulk_create(
        Seat(room=room, stage=stage, participant=person, attended=True) for person in people
    )
    speakers = (people[place % len(people)] for place in (0, 1, 2, 0, 2, 3))
    Message.objects.bulk_create(
        Message(
            room=room, number=n, revision=n, author=who, text=text, at=start + timedelta(minutes=n)
        )
        for n, (who, text) in enumerate(zip(speakers, script.CHAT, strict=True), 1)
    )
    return room


def _leanings(person: int, random: Random, progress: list[float]) -> dict[str, list[float]]:
    """By project, how far above 0 they are for it at each point. One in four is a villager."""
    found = {}
    for key, project in script.PROJECTS.items():
        before, after = project.town if person % 4 else project.village
        bar = random.uniform(0, 100)
        found[key] = [before + (after - before) * share - bar for share in progress]
    return found


def _hold_views(
    talk: Deliberation,
    people: list[Participant],
    stages: list[Stage],
    rounds: list[Stage],
    random: Random,
) -> None:
    options = {option.key: option for option in talk.election.contests.get().options.all()}
    answers, ratings = [], []
    for number, person in enumerate(people):
        leanings = _leanings(number, random, [0, 1])
        for when, (poll, talking) in enumerate([(stages[0], rounds[0]), (stages[-1], rounds[-1])]):
            ticks = [key for key, leaning in leanings.items() if leaning[when] > 0]
            answers.append(PollAnswer(stage=poll, pseudonym=person.pseudonym, approved=ticks))
            for key, leaning in leanings.items():
                value = 3 + round(leaning[when] / 45)
                ratings.append(
                    Rating(participant=person, option=options[key], stage=talking, value=value)
                )
    PollAnswer.objects.bulk_create(answers)
    Rating.objects.bulk_create(ratings)


def _argue(room: Room, people: list[Participant], random: Random) -> None:
    talk = room.stage.deliberation
    options = talk.election.contests.get().options
    for key, is_for, text, appeal in script.ARGUMENTS:
        argument = talk.arguments.create(
            room=room, option=options.get(key=key), is_for=is_for, text=text
        )
        Endorsement.objects.bulk_create(
            Endorsement(argument=argument, participant=person)
            for person in people
            if random.uniform(0, 100) < appeal
        )


def _recommend(room: Room) -> None:
    *agreeing, dissenter = [seat.participant for seat in room.seats.all()]
    text = room.recommendations.create(author=agreeing[0], text=script.RECOMMENDATION)
    Stance.objects.bulk_create(
        Stance(recommendation=text, participant=person, version=1, agrees=True)
        for person in agreeing
    )
    text.stances.create(participant=dissenter, version=1, agrees=False, reason=script.DISSENT)


def _vote(talk: Deliberation, user: User, random: Random) -> None:
    """Most voters were not there, and only read the arguments, so they move less far."""
    election = talk.election
    make_codes(election, user, new_batch_secret(), VOTERS * 3 // 2)
    open_election(election, user)
    ballots: list[Ballot] = []
    while len(ballots) < VOTERS:
        leanings = _leanings(len(ballots), random, [0.8])
        if ticks := {key: 1 for key in sorted(leanings) if leanings[key][0] > 0}:
            tracker, marks = tracker_of(new_receipt()), {str(talk.contest_id): ticks}
            ballots.append(Ballot(tracker=tracker, election=election, marks=marks))
    Ballot.objects.bulk_create(ballots)
    voted = election.voters.order_by("pk").values("pk")[:VOTERS]
    election.voters.filter(pk__in=voted).update(has_opened=True, has_voted=True)
    close_election(election, user)
    title = "Publishing an example"
    start_job(
        election.organisation, publish_example, title, election_id=election.pk, user_id=user.pk
    )
