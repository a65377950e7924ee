from django.urls import path

from elections.series.guards import member_view, organiser_view
from elections.series.views import decisions, members, organising, taking_part
from elections.urls.places import MEMBER, ORGANISATION, SERIES
from foundation.access.guards import View

app_name = "series"

_ROUND = SERIES + "rounds/<int:round_id>/"
_PERSON = SERIES + "members/<int:member_id>/"
_READ_BY_BOTH: list[tuple[str, View, str]] = [
    ("decisions/", decisions.listing, "decisions"),
    ("decisions/<int:number>/", decisions.decision, "decision"),
    ("decisions/decisions.csv", decisions.decisions_file, "decisions_file"),
    ("decisions/approvals.csv", decisions.approvals_file, "approvals_file"),
]

urlpatterns = [
    path(ORGANISATION + "series/", organising.listing, name="list"),
    path(ORGANISATION + "series/new/", organising.create, name="create"),
    path(SERIES, organising.overview, name="overview"),
    path(SERIES + "details/", organising.details, name="details"),
    path(SERIES + "languages/", organising.languages, name="languages"),
    path(SERIES + "end/", organising.end, name="end"),
    path(SERIES + "delete/", organising.delete, name="delete"),
    path(SERIES + "rounds/new/", organising.add_rounds, name="add_rounds"),
    path(SERIES + "rounds/open/", organising.open_rounds, name="open"),
    path(SERIES + "rounds/times/", organising.retime, name="retime"),
    path(_ROUND + "remove/", organising.drop_round, name="drop_round"),
    path(_ROUND + "close/", organising.close, name="close"),
    path(SERIES + "members/", members.listing, name="members"),
    path(SERIES + "members/invite/", members.invite, name="invite"),
    path(_PERSON, members.change, name="member"),
    path(_PERSON + "left/", members.set_left, name="set_left"),
    path(_PERSON + "new-link/", members.reissue, name="reissue"),
    path(MEMBER, taking_part.home, name="home"),
    path(MEMBER + "join/", taking_part.join, name="join"),
    path(MEMBER + "you/", taking_part.private, name="private"),
    path(MEMBER + "you/copy/", taking_part.own_copy, name="own_copy"),
    path(MEMBER + "you/erase/", taking_part.erase, name="erase"),
    path(MEMBER + "you/sign-out/", taking_part.sign_out, name="sign_out"),
    *(path(MEMBER + at, member_view(view), name=name) for at, view, name in _READ_BY_BOTH),
    *(
        path(SERIES + at, organiser_view(view), name=f"staff_{name}")
        for at, view, name in _READ_BY_BOTH
    ),
]
