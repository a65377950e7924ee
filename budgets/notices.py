"""Telling authors and followers. Call these inside the transaction that makes the change.

Nothing is stored where the site has no mail, or for someone who has stopped it.
"""

from collections.abc import Iterable

from budgets.models import Follower, Notice, Proposal, Update
from budgets.notice_wording import STEPS
from budgets.outbox import send_soon
from foundation import mail
from foundation.jobs.queues import Queue


def tell_author(proposal: Proposal, step: str, **details: object) -> None:
    tell_authors([proposal], step, **details)


def tell_authors(proposals: Iterable[Proposal], step: str, **details: object) -> None:
    """In a fixed number of queries. `step` is a key of `STEPS`.

    `reason` is quoted in the message. `appeal_until` is a datetime, and `cost` an amount.
    """
    if step not in STEPS:
        raise ValueError(f"No message is written for the step {step!r}.")
    if not mail.is_set_up():
        return
    facts = {name: str(value) for name, value in details.items() if value not in (None, "")}
    keys = [proposal.pk for proposal in proposals]
    waiting = Notice.objects.filter(proposal__in=keys).order_by("pk")
    latest = {pk: rest for pk, *rest in waiting.values_list("proposal", "step", "details")}
    willing = Proposal.objects.filter(pk__in=keys, author__wants_mail=True).order_by("pk")
    _store(
        Notice(citizen_id=author, proposal_id=pk, step=step, details=facts)
        for pk, author in willing.values_list("pk", "author")
        if latest.get(pk) != [step, facts]
    )


def tell_followers(update: Update) -> None:
    """The project's author hears too, and only once if they also follow it."""
    if not mail.is_set_up():
        return
    proposal = update.project.proposal
    author = proposal.author if proposal else None
    followers = update.project.followers.filter(is_confirmed=True)
    notices = []
    if author and author.wants_mail:
        notices.append(Notice(citizen=author, update=update, step="update"))
        followers = followers.exclude(email=author.email)
    _store([*notices, *(Notice(follower=one, update=update, step="update") for one in followers)])


def ask_to_confirm(follower: Follower) -> None:
    _store([Notice(follower=follower, step="confirm")])


def _store(notices: Iterable[Notice]) -> None:
    if stored := Notice.objects.bulk_create(notices, batch_size=500):
        # A long run must not hold up a sign-in link that somebody is waiting for.
        queue = Queue.MAIL if len(stored) <= 10 else Queue.MAILINGS
        send_soon(queue, stored[0].pk, stored[-1].pk)
