from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.url_walk import ANYONE, Url


def declare(organisation):
    closed = Vote(organisation).open().cast("Pool").close()
    done = Vote(organisation).open().cast("Pool").close().publish()
    inside = {"org": organisation.slug, "key": closed.election.key}
    public = {"key": done.election.key}
    file = {"name": "ballots.csv"}
    part = {"contest": done.contest.pk}
    early = {"key": closed.election.key, "contest": closed.contest.pk}
    pages = [
        *((name, ANYONE, public) for name in ("opening", "find_ballot", "files")),
        *((name, ANYONE, public) for name in ("api_vote", "api_turnout", "api_results")),
        ("api_votes", ANYONE, {}),
        ("embed", ANYONE, public | part),
        ("file", ANYONE, public | part | file),
        ("verifying", Permission.VIEW_VOTES, inside),
        ("private_files", Permission.VIEW_RESULTS, inside),
        ("private_file", Permission.VIEW_RESULTS, inside | public | part | file),
        ("place", Permission.MANAGE_VOTES, inside),
    ]
    return [
        *(Url(f"elections:{name}", who, kwargs, status=200) for name, who, kwargs in pages),
        Url("elections:verify_again", Permission.MANAGE_VOTES, inside, method="post"),
        Url("elections:embed", ANYONE, early, status=404),
        Url("elections:file", ANYONE, early | file, status=404),
        Url("elections:api_results", ANYONE, {"key": closed.election.key}, status=404),
    ]
