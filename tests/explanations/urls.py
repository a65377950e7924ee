from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.explanations import overview_urls
from tests.url_walk import ANYONE, Url


def declare(organisation):
    closed = Vote(organisation).open().cast("Pool").close()
    published = Vote(organisation).open().cast("Pool").close().publish()
    public = {"key": published.election.key, "contest": published.contest.pk}
    inside = {"org": organisation.slug, "key": closed.election.key, "contest": closed.contest.pk}
    return [
        Url("explanations:progress", ANYONE, public, status=200),
        Url("explanations:restart", Permission.MANAGE_VOTES, inside, method="post"),
        *overview_urls.declare(organisation),
    ]
