from deliberation.actions import arguing, merging, recommending
from foundation.access.permissions import Permission
from tests.deliberation.factories import Talk
from tests.url_walk import ANYONE, Url


def declare(organisation):
    talk = Talk(organisation, people=2)
    [room] = talk.round()
    draft = recommending.draft(talk.seat(0), "Plant trees.")
    proposal = merging.merge(talk.deliberation, talk.organiser, [draft.pk], "Trees", "Plant them.")
    inside = {"org": organisation.slug, "key": talk.vote.election.key}
    merged = inside | {"proposal": proposal.pk}
    in_room = {"key": talk.deliberation.key, "room": room.pk}

    over = Talk(organisation, people=1)
    over.round()
    option = over.vote.contest.options.first().pk
    arguing.argue(over.seat(0), option, True, "It is cheap.")
    over.finish().vote.open()
    on_ballot = {"key": over.deliberation.key, "option": option}
    panels = ("arguments", "ratings", "recommendations")
    return [
        *(Url(f"deliberation:room_{name}", ANYONE, in_room, status=302) for name in panels),
        Url("deliberation:ballot_arguments", ANYONE, on_ballot, status=200),
        Url("deliberation:recommendations", Permission.MODERATE, inside),
        Url("deliberation:merge", Permission.MODERATE, inside),
        Url("deliberation:reword_merged", Permission.MODERATE, merged),
        Url("deliberation:undo_merged", Permission.MODERATE, merged, method="post"),
        Url("deliberation:onto_ballot", Permission.MANAGE_VOTES, merged),
    ]
