from elections.actions.paper_entry import start_batch
from elections.forms.paper import sign_voter
from elections.roll import voter_with
from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.elections.paper.polling import town
from tests.url_walk import Url

MANAGE, ENTER = Permission.MANAGE_VOTES, Permission.ENTER_PAPER


def declare(organisation):
    draft, running = Vote(organisation), town(organisation, struck_off=1)
    closed = town(organisation, struck_off=1).close()
    batch = start_batch(running.election, running.organiser, "0" * 12, "Box", "")
    voter = {"voter": sign_voter(running.election, voter_with(running.codes[0]))}

    def inside(vote, **more):
        return {"org": organisation.slug, "key": vote.election.key, **more}

    desk = inside(running)
    return [
        Url("elections:paper_switch", MANAGE, inside(draft), method="post"),
        Url("elections:paper_sheets", ENTER, desk),
        Url("elections:paper_sheet", ENTER, inside(running, place=0), status=200),
        Url("elections:paper_template", ENTER, inside(running, place=0, suffix="csv"), status=200),
        Url("elections:paper_complete", MANAGE, inside(closed), status=200),
        *(
            Url(f"elections:paper_{name}", ENTER, desk, status=200)
            for name in ("desk", "batches", "upload")
        ),
        Url("elections:paper_strike", ENTER, desk, method="post", data=voter, status=200),
        Url("elections:paper_undo", MANAGE, desk, method="post", data=voter, status=200),
        Url("elections:paper_enter", ENTER, desk, method="post"),
        Url("elections:paper_typing", ENTER, inside(running, batch=batch.key)),
        # The batch is someone else's, so only an organiser may withdraw it.
        Url("elections:paper_withdraw", MANAGE, inside(running, batch=batch.key), status=200),
    ]
