from elections.actions.importing import start_upload
from foundation.access.permissions import Permission
from tests.elections.factories import PABULIB, Vote
from tests.url_walk import ANYONE, Url

MANAGE, VIEW = Permission.MANAGE_VOTES, Permission.VIEW_VOTES


def declare(organisation):
    draft, running = Vote(organisation), Vote(organisation).open()
    closed = Vote(organisation).open().cast("Pool").close()
    published = Vote(organisation).open().cast("Pool").close().publish()
    upload = start_upload(organisation, draft.organiser, "k", "old.pb", PABULIB.encode())
    upload.refresh_from_db()
    org = {"org": organisation.slug}

    def inside(vote):
        return org | {"key": vote.election.key}

    contest = inside(draft) | {"contest": draft.contest.pk}
    option = contest | {"option": draft.contest.options.first().pk}
    uploaded = inside(upload) | {"contest": upload.election.contests.get().pk}
    public = {"key": running.election.key}
    pages = [
        ("enter_code", ANYONE, {}),
        *((name, ANYONE, public) for name in ("vote", "ballot", "receipt", "left", "check")),
        ("results", ANYONE, {"key": published.election.key}),
        ("dashboard", VIEW, org),
        *((name, MANAGE, org) for name in ("create", "upload")),
        *((name, VIEW, inside(draft)) for name in ("checklist", "preview")),
        *((name, MANAGE, inside(draft)) for name in ("details", "delete", "codes", "open")),
        *((name, MANAGE, contest) for name in ("rules", "options", "upload_options")),
        *((name, MANAGE, option) for name in ("option", "delete_option")),
        ("close", MANAGE, inside(running)),
        ("publish", MANAGE, inside(closed)),
        ("private_results", Permission.VIEW_RESULTS, inside(closed)),
        ("recount", MANAGE, uploaded),
    ]
    return [
        Url("home", ANYONE),
        *(Url(f"elections:{name}", who, kwargs, status=200) for name, who, kwargs in pages),
        Url("elections:leave", ANYONE, public, method="post"),
        Url("elections:reading", MANAGE, org | {"key": upload.key}),
        Url("elections:count", MANAGE, inside(closed), method="post"),
        Url("elections:vote", ANYONE, {"key": draft.election.key}, status=404),
        Url("elections:results", ANYONE, {"key": upload.election.key}, status=404),
    ]
