"""What each notice says. It is worded as it leaves, so text hidden meanwhile is left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.models import Citizen, Follower, Notice, Project, Proposal, Update
from elections.formatting import moment, money
from foundation import links
from foundation.mail.stopping import token_for

STEPS = {
    "sent": _("We have received your proposal"),
    "changed": _("Your changes to your proposal are public"),
    "withdrawn": _("Your proposal is withdrawn"),
    "assigned": _("Your proposal is being reviewed"),
    "costed": _("The cost of your proposal has been worked out"),
    "admitted": _("Your proposal is admitted to the vote"),
    "rejected": _("Your proposal was not admitted"),
    "reopened": _("Your proposal will be reviewed again"),
    "appealed": _("We have received your appeal"),
    "appeal_upheld": _("Your appeal succeeded, and your proposal is admitted to the vote"),
    "appeal_refused": _("Your appeal did not succeed"),
    "merged": _("Your proposal has been joined with a similar one"),
    "absorbed": _("A similar proposal has been joined with yours"),
    "hidden": _("A moderator has hidden your proposal"),
    "restored": _("Your proposal can be seen again"),
    "on_ballot": _("Voting has begun, and your proposal is on the ballot"),
    "taken_off": _("Your proposal has been taken off the ballot"),
    "won": _("Your proposal has won"),
    "lost": _("Your proposal did not win this time"),
    "annulled": _("The vote on your proposal has been annulled"),
}


@dataclass(frozen=True)
class Letter:
    subject: str
    body: str
    stop: str


def stop_link(reader: Citizen | Follower) -> str:
    if isinstance(reader, Follower):
        return links.absolute(reverse("budgets:unfollow", args=[reader.key]))
    token = token_for("citizen", reader.pk, reader.email)
    return links.absolute(reverse("budgets:stop_mail", args=[reader.pk, token]))


def letter_for(notice: Notice) -> Letter | None:
    """None where there is no longer anything to say, or anyone who wants it said."""
    reader = notice.citizen or notice.follower
    if reader is None or (notice.citizen and not notice.citizen.wants_mail):
        return None
    if notice.proposal:
        subject, *parts = _of_a_step(notice.proposal, notice.step, notice.details)
    elif notice.update and _is_shown(notice.update.project):
        subject, *parts = _of_an_update(notice.update)
    elif notice.follower and notice.step == "confirm" and _is_shown(notice.follower.project):
        subject, *parts = _to_confirm(notice.follower)
    else:
        return None
    return Letter(subject, "\n\n".join(parts), stop_link(reader))


def _is_shown(project: Project) -> bool:
    return Project.objects.seen_by_all().filter(pk=project.pk).exists()


def _of_a_step(proposal: Proposal, step: str, details: dict[str, str]) -> Iterator[str]:
    process = proposal.process
    facts = {"news": STEPS[step], "number": proposal.number, "title": proposal.title}
    yield gettext("%(news)s (no. %(number)s)") % facts
    yield gettext("%(news)s.") % facts
    if not proposal.is_hidden:
        yield gettext("No. %(number)s: %(title)s") % facts
    if "cost" in details:
        cost = money(Fraction(details["cost"]), process.currency)
        yield gettext("Cost: %(cost)s") % {"cost": cost}
    if "reason" in details:
        yield gettext("The reason given:") + "\n" + details["reason"]
    if "appeal_until" in details:
        until = moment(datetime.fromisoformat(details["appeal_until"]), process.zone)
        yield gettext("You can appeal once, on its page, until %(time)s.") % {"time": until}
    place = [process.organisation.slug, process.slug, proposal.number]
    yield links.absolute(reverse("budgets:proposal", args=place))
    yield f"{process.title}\n{process.organisation.name}"


def _of_an_update(update: Update) -> Iterator[str]:
    project = update.project
    yield gettext("News of “%(title)s”") % {"title": project.title}
    yield f"{project.title}\n{date_format(update.day)}"
    if update.progress:
        yield gettext("Status: %(status)s") % {"status": update.get_progress_display()}
    if update.spent is not None:
        spent = money(update.spent, project.process.currency)
        yield gettext("Spent so far: %(amount)s") % {"amount": spent}
    if update.text:
        yield update.text
    yield links.absolute(project.get_absolute_url())
    yield f"{project.process.title}\n{project.process.organisation.name}"


def _to_confirm(follower: Follower) -> Iterator[str]:
    facts = {"title": follower.project.title, "name": follower.project.process.organisation.name}
    yield gettext("Follow “%(title)s”?") % facts
    yield gettext("To get an email from %(name)s with news of “%(title)s”, open this link:") % facts
    yield links.absolute(reverse("budgets:confirm_following", args=[follower.key]))
    if follower.is_confirmed:
        yield gettext("You follow it already, so you need do nothing.")
    else:
        yield gettext("If you did not ask for this, do nothing. We forget your address in a week.")
