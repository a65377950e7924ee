"""What a poll offers, and how far it has got."""

from datetime import timedelta

from deliberation.models import Participant, Stage
from elections.models import Option
from foundation.access.codes import keyed_hash

LONGEST_SITTING = timedelta(hours=1)
"""People drop in to a longer poll one by one, so those who are there are not everyone."""
JUST_BEFORE = timedelta(minutes=2)


def options_in(stage: Stage) -> list[Option]:
    contest, offered = stage.deliberation.contest, set(stage.option_keys)
    return [option for option in contest.options.all() if option.key in offered] if contest else []


def options_for(participant: Participant, stage: Stage) -> list[Option]:
    """In an order of this person's own, so that no option gains by coming first."""
    options = options_in(stage)
    if options and options[0].contest.is_motion:
        return options
    return sorted(options, key=lambda option: keyed_hash("order", participant.secret + option.key))


def most_choices(stage: Stage) -> int | None:
    contest = stage.deliberation.contest
    return contest.max_choices if contest else None


def has_answered(participant: Participant, stage: Stage) -> bool:
    return stage.answers.filter(pseudonym=participant.pseudonym).exists()


def has_everyone_answered(stage: Stage) -> bool:
    """Everyone seen since just before it started: a slow reader's page may have gone quiet."""
    if not (stage.started_at and stage.ends_at):
        return False
    if stage.ends_at - stage.started_at > LONGEST_SITTING:
        return False
    answered = set(stage.answers.values_list("pseudonym", flat=True))
    people = stage.deliberation.participants
    there = people.filter(has_left=False, seen_at__gte=stage.started_at - JUST_BEFORE)
    return bool(answered) and all(person.pseudonym in answered for person in there)
