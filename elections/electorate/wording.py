"""What a letter or an email says until its organiser changes it."""

from django.utils.translation import gettext as _

from elections.formatting import moment
from elections.models import Election
from elections.preludes import prelude_of
from foundation.languages.choosing import worded_for_citizens


@worded_for_citizens()
def invitation(election: Election) -> str:
    return _letter(election, _("You have a say in “%(title)s”. Your ballot is secret."))


@worded_for_citizens()
def reminder(election: Election) -> str:
    return _letter(election, _("There is still time to vote in “%(title)s”."))


def _letter(election: Election, opening: str) -> str:
    sentences = [opening % {"title": election.shown("title")}]
    if first := prelude_of(election).invitation:
        sentences.append(first)
    if election.is_editable and election.opens_at:
        when = moment(election.opens_at, election.zone)
        sentences.append(_("Voting opens on %(when)s.") % {"when": when})
    if election.closes_at:
        when = moment(election.closes_at, election.zone)
        sentences.append(_("Voting closes on %(when)s.") % {"when": when})
    return "\n\n".join([_("Dear {name},"), " ".join(sentences), election.organisation.name])
