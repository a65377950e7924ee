from urllib.parse import urlsplit

from django.urls import resolve

from elections.actions.mailing import stop_link
from elections.actions.rolls import start_reading
from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.elections.voters.town import ROLL, Town
from tests.url_walk import ANYONE, Url

MANAGE = Permission.MANAGE_VOTERS


def declare(organisation):
    provider = {"authorization_endpoint": "https://sign-in.example.org/"}
    town = Town(organisation, identity=True, sign_in=True, provider=provider).enrol().open()
    draft, poll = Vote(organisation), Town(organisation, codes=False, open_poll=True).open()
    upload = start_reading(town.election, "roll.csv", ROLL.encode())
    public = {"key": town.election.key}
    inside = {"org": organisation.slug} | public
    in_draft = {"org": organisation.slug, "key": draft.election.key}
    batch = {"number": draft.election.code_batches.first().pk}
    stop = resolve(urlsplit(stop_link(town.election.voters.first())).path).kwargs
    pages = [
        ("stop_mail", ANYONE, stop),
        ("identity", ANYONE, public),
        ("ways_in", MANAGE, in_draft),
        ("code_batch", MANAGE, in_draft | batch),
        *((name, MANAGE, inside) for name in ("codes", "roll", "mail", "client_secret")),
        *((name, MANAGE, inside) for name in ("mail_links", "mail_reminders")),
        ("roll_upload", MANAGE, inside | {"name": upload.key}),
        ("voter_details", MANAGE, inside | {"number": town.election.voters.first().pk}),
        ("help_desk", Permission.HELP_VOTERS, inside),
    ]
    return [
        *(Url(f"elections:{name}", who, kwargs, status=200) for name, who, kwargs in pages),
        Url("elections:sign_in", ANYONE, public, status=302),
        Url("elections:signed_in", ANYONE, public, status=403),
        Url("elections:open_poll", ANYONE, {"key": poll.election.key}, method="post"),
    ]
