from django.core.files.uploadedfile import SimpleUploadedFile

from deliberation.actions.attaching import add_attachment
from foundation.access.permissions import Permission
from tests.deliberation.factories import Talk
from tests.url_walk import ANYONE, Url


def declare(organisation):
    talk = Talk(organisation, people=1, join_token="abc")
    stage = talk.round()[0].stage
    add_attachment(stage, None, "0" * 12, "Plan", file=SimpleUploadedFile("plan.pdf", b"%PDF"))
    paper = {"number": stage.attachments.get().pk}
    public = {"key": talk.deliberation.key}
    inside = {"org": organisation.slug, "key": talk.vote.election.key}
    step = inside | {"stage": stage.pk}

    def urls(who, kwargs, names, method="get"):
        return [Url(f"deliberation:{name}", who, kwargs, method) for name in names.split()]

    return [
        *urls(ANYONE, public, "here welcome leave"),
        *urls(ANYONE, public, "come_back", "post"),
        *urls(ANYONE, public | {"token": "abc"}, "join"),
        *urls(ANYONE, public | {"stage": stage.pk}, "poll"),
        Url("deliberation:attachment", ANYONE, public | paper, status=302),
        *urls(Permission.VIEW_VOTES, inside, "overview"),
        *urls(Permission.VIEW_VOTES, inside | paper, "staff_attachment"),
        *urls(Permission.MODERATE, inside, "open_lobby start", "post"),
        *urls(Permission.MODERATE, step, "advance"),
        *urls(Permission.MODERATE, step, "extend", "post"),
        *urls(Permission.MANAGE_VOTES, inside, "remove details groups calls finish add_stage"),
        *urls(Permission.MANAGE_VOTES, inside, "languages"),
        *urls(Permission.MANAGE_VOTES, inside, "attach join_link", "post"),
        *urls(Permission.MANAGE_VOTES, step, "change_stage remove_stage papers"),
        *urls(Permission.MANAGE_VOTES, step, "move_stage", "post"),
    ]
