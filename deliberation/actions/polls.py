"""Answering a poll. It writes no audit entry and no time."""

from collections.abc import Iterable

from django.db import transaction

from deliberation import news
from deliberation.actions.locking import lock
from deliberation.models import Participant, PollAnswer, Stage
from deliberation.polls import most_choices
from elections.models import Contest, Option
from foundation.messages import InputError, _


@transaction.atomic
def answer(participant: Participant, stage: Stage, keys: Iterable[str]) -> None:
    """A later answer replaces an earlier one. No keys means none of the options."""
    poll, chosen = lock(participant.deliberation).current_stage(), set(keys)
    if poll is None or poll != stage or not poll.is_poll:
        raise InputError(_("This poll has ended, so your answer was not saved."))
    if not chosen <= set(poll.option_keys):
        raise InputError(_("The options have just changed. Check your answer and send it again."))
    if (most := most_choices(poll)) and len(chosen) > most:
        raise InputError(
            _("You have ticked %(number)s. Tick no more than %(most)s."),
            number=len(chosen),
            most=most,
        )
    PollAnswer.objects.update_or_create(
        stage=poll,
        pseudonym=participant.pseudonym,
        defaults={"approved": [key for key in poll.option_keys if key in chosen]},
    )
    news.headcount_changed(participant.deliberation)


def forget_option(instance: Option, origin: object, **kwargs: object) -> None:
    """Before an option is deleted. Its key is free again, and the next must not get its ticks."""
    if getattr(origin, "model", type(origin)) not in (Option, Contest):
        return  # The whole vote is going.
    for stage in Stage.objects.filter(deliberation__contest=instance.contest_id):
        if instance.key not in stage.option_keys:
            continue
        stage.option_keys.remove(instance.key)
        stage.save(update_fields=["option_keys"])
        ticked = [given for given in stage.answers.all() if instance.key in given.approved]
        for given in ticked:
            given.approved.remove(instance.key)
        PollAnswer.objects.bulk_update(ticked, ["approved"])
