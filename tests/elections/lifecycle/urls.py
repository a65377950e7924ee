from elections.actions.interventions import pause_election
from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.url_walk import ANYONE, Url


def declare(organisation):
    draft, running, paused = (Vote(organisation, codes=1) for _ in range(3))
    running.open()
    pause_election(paused.open().election, paused.organiser, "A power cut.")

    def manage(name, vote, **how):
        inside = {"org": organisation.slug, "key": vote.election.key}
        return Url(f"elections:{name}", Permission.MANAGE_VOTES, inside, **how)

    return [
        Url("elections:secrecy", ANYONE, status=200),
        Url("elections:replace", ANYONE, {"key": running.election.key}),
        manage("rehearse", draft, method="post"),
        *(manage(name, draft, status=200) for name in ("secrecy_choices", "throw_away")),
        manage("languages", draft, status=200),
        *(manage(name, running, status=200) for name in ("pause", "extend", "withdraw", "annul")),
        manage("resume", paused, status=200),
    ]
