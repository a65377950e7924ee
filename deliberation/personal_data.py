"""What a deliberation holds about a person. A voter's goes with their entry on the roll."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy, pgettext

from deliberation.actions.erasing import erase_participant, sweep
from deliberation.actions.joining import known, subject_of
from deliberation.models import Deliberation, Participant, PollAnswer
from elections.models import Voter
from elections.signals import voter_erasing, voter_exporting
from foundation import personal_data
from foundation.access.models import Organisation


def register() -> None:
    title = gettext_lazy("Addresses given for video calls")
    personal_data.register("discussions", personal_data.Holding(title, _export, _erase, sweep))
    voter_exporting.connect(_export_voter)
    voter_erasing.connect(_erase_voter)


def record_of(person: Participant, *, is_for_them: bool) -> dict[str, object]:
    """Poll answers never stand beside a name. Private ratings go only to the person themselves."""
    answers = PollAnswer.objects.filter(
        stage__deliberation=person.deliberation_id, pseudonym=person.pseudonym
    )
    ratings = person.ratings.all() if is_for_them else person.ratings.filter(shared=True)
    stances = person.stances.select_related("recommendation")
    return {
        gettext("Name in the discussion"): person.name,
        gettext("Address for video calls"): person.call_email,
        gettext("Kept for mixing groups"): person.traits,
        gettext("Last seen"): person.seen_at,
        gettext("Muted"): person.muted,
        gettext("Removed"): person.removed,
        gettext("Polls answered"): [str(one.stage) for one in answers.select_related("stage")],
        gettext("Rooms"): [
            [str(seat.room.stage), str(seat.room)]
            for seat in person.seats.select_related("room__stage")
        ],
        gettext("Messages"): list(person.messages.order_by("at").values_list("at", "text")),
        gettext("Arguments"): [
            [one.option.title, gettext("For") if one.is_for else gettext("Against"), one.text]
            for one in person.arguments.select_related("option")
        ],
        gettext("Called a good point"): list(
            person.endorsements.filter(argument__hidden=False).values_list(
                "argument__text", flat=True
            )
        ),
        gettext("Ratings"): [
            [str(rating.stage), rating.option.title, str(rating)]
            for rating in ratings.select_related("stage", "option")
        ],
        gettext("Recommendations"): list(person.recommendations.values_list("text", flat=True)),
        gettext("Amendments"): list(person.amendments.values_list("text", flat=True)),
        gettext("Amendments backed"): list(
            person.backed_amendments.filter(hidden=False).values_list("text", flat=True)
        ),
        gettext("Agreement and dissent"): [
            [
                "" if stance.recommendation.hidden else stance.recommendation.text,
                pgettext("one person’s stance", "Agreed")
                if stance.agrees
                else gettext("Disagreed"),
                stance.reason,
            ]
            for stance in stances
        ],
        gettext("Reports to moderators"): list(person.complaints.values_list("reason", flat=True)),
    }


def _participant(voter: Voter) -> Participant | None:
    deliberation = Deliberation.objects.filter(election=voter.election_id).first()
    return known(deliberation, subject_of(voter)) if deliberation else None


def _export_voter(voter: Voter, record: dict[str, object], **kwargs: object) -> None:
    if person := _participant(voter):
        record[gettext("Discussion")] = record_of(person, is_for_them=False)


def _erase_voter(voter: Voter, **kwargs: object) -> None:
    if person := _participant(voter):
        erase_participant(person)


def _callers(organisation: Organisation, email: str) -> QuerySet[Participant]:
    """Anyone can type any address here, so it opens the way to nothing but itself."""
    people = Participant.objects.filter(deliberation__election__organisation=organisation)
    return people.filter(call_email__iexact=email).exclude(call_email="")


def _export(organisation: Organisation, email: str) -> Iterator[dict[str, object]]:
    for title in _callers(organisation, email).values_list(
        "deliberation__election__title", flat=True
    ):
        yield {gettext("Vote"): title, gettext("Address for video calls"): email}


def _erase(organisation: Organisation, email: str) -> None:
    _callers(organisation, email).update(call_email="")
