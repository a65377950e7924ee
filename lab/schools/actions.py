"""Turning a case's links into a draft vote."""

from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction
from django.utils.translation import gettext as _

from elections.actions.options import add_options
from elections.actions.setting_up import create_election
from elections.engine.formats.options import OptionRow
from elections.models import Election
from foundation.access.models import User
from lab.models import Run


@transaction.atomic
def draft_vote(
    run: Run,
    actor: User,
    key: str,
    *,
    title: str,
    budget: Fraction,
    currency: str,
    options: Sequence[OptionRow],
) -> Election:
    """`key` is made with the form, so the same form sent twice makes one vote."""
    description = [
        _("These links come from a simulation of how pupils choose schools."),
        _("It tried them together, so it does not show what any one would do alone."),
    ]
    if run.on_example:
        description.append(_("The town and its schools are made up."))
    details = {
        "title": title,
        "description": " ".join(description),
        "currency": currency,
        "timezone": run.organisation.timezone,
    }
    is_repeat = Election.objects.filter(key=key).exists()
    election = create_election(run.organisation, actor, key, details, {"budget": budget})
    if not is_repeat:
        add_options(election.contests.get(), actor, options)
    return election
