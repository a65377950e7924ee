"""A rehearsal is a copy of a draft with voters of its own, so every page works in it unchanged."""

from django.db import transaction
from django.utils.translation import gettext

from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.locking import lock
from elections.models import Act, Contest, Election, Option
from elections.readiness import obstacles
from elections.rehearsals import NOT_SETTINGS, digest_of, settings_of
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

CODES_FOR_EACH_DISTRICT = 12

describe(
    {
        "vote.rehearsal_made": _("Made a rehearsal of “%(subject)s”."),
        "vote.rehearsal_thrown_away": _("Threw away the rehearsal of “%(subject)s”."),
    }
)


@transaction.atomic
def rehearse(election: Election, actor: User) -> Election:
    """The draft's rehearsal, made now if it has none."""
    election = lock(election, Act.EDIT)
    if election.is_rehearsal:
        raise InputError(_("This is a rehearsal already."))
    if existing := Election.objects.filter(rehearsal_of=election).first():
        return existing
    copy = _copy(election)
    districts = sorted(set(copy.contests.values_list("district", flat=True)) - {""}) or [""]
    copy.test_codes = [
        [name, make_codes(copy, actor, new_batch_secret(), CODES_FOR_EACH_DISTRICT, name)]
        for name in districts
    ]
    copy.save()
    for obstacle in obstacles(copy):
        raise InputError(obstacle.template, line=None, **obstacle.values)
    record(election.organisation, actor, "vote.rehearsal_made", election)
    return copy


@transaction.atomic
def throw_away_rehearsal(election: Election, actor: User) -> None:
    election = lock(election)
    for copy in Election.objects.filter(rehearsal_of=election):
        lock(copy).delete()
        record(election.organisation, actor, "vote.rehearsal_thrown_away", election)


def _copy(election: Election) -> Election:
    copy = Election(**settings_of(election, *NOT_SETTINGS))
    # In the title too, so that letters, paper ballots and files carry the word.
    copy.title = (gettext("Rehearsal: %(title)s") % {"title": election.title})[:200]
    copy.rehearsal_of, copy.rehearsed_digest = election, digest_of(election)
    if copy.is_overdue:
        copy.closes_at = None
    copy.save()
    copy_ballot(election, copy)
    return copy


def copy_ballot(election: Election, copy: Election) -> dict[int, Option]:
    """Gives each new option by the id of its original."""
    twins = {}
    for contest in election.contests.prefetch_related("options"):
        part = Contest.objects.create(election=copy, **settings_of(contest, "election"))
        for option in contest.options.all():
            twins[option.pk] = Option(contest=part, **settings_of(option, "contest"))
    Option.objects.bulk_create(twins.values())
    return twins
