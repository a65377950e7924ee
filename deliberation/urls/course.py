from django.urls import path

from deliberation.forms.planning import CallsForm, DetailsForm, GroupsForm
from deliberation.urls.places import PUBLIC, STAFF
from deliberation.views import attachments, door, planning, running, taking_part

STAGE = STAFF + "steps/<int:stage>/"

urlpatterns = [
    path(PUBLIC, taking_part.here, name="here"),
    path(PUBLIC + "join/", door.welcome, name="welcome"),
    path(PUBLIC + "join/<slug:token>/", door.join_by_link, name="join"),
    path(PUBLIC + "polls/<int:stage>/", taking_part.poll, name="poll"),
    path(PUBLIC + "leave/", taking_part.leave, name="leave"),
    path(PUBLIC + "come-back/", taking_part.come_back, name="come_back"),
    path(PUBLIC + "papers/<int:number>/", attachments.attachment, name="attachment"),
    path(STAFF, running.overview, name="overview"),
    path(STAFF + "add/", planning.attach, name="attach"),
    path(STAFF + "remove/", planning.remove, name="remove"),
    path(STAFF + "details/", planning.settings, {"form_class": DetailsForm}, name="details"),
    path(STAFF + "groups/", planning.settings, {"form_class": GroupsForm}, name="groups"),
    path(STAFF + "calls/", planning.settings, {"form_class": CallsForm}, name="calls"),
    path(STAFF + "languages/", planning.languages, name="languages"),
    path(STAFF + "join-link/", planning.join_link, name="join_link"),
    path(STAFF + "papers/<int:number>/", attachments.staff_attachment, name="staff_attachment"),
    path(STAFF + "open/", running.open_lobby, name="open_lobby"),
    path(STAFF + "start/", running.start, name="start"),
    path(STAFF + "finish/", running.finish, name="finish"),
    path(STAFF + "steps/new/", planning.add_stage, name="add_stage"),
    path(STAGE, planning.change_stage, name="change_stage"),
    path(STAGE + "earlier/", planning.move_stage, name="move_stage"),
    path(STAGE + "remove/", planning.remove_stage, name="remove_stage"),
    path(STAGE + "papers/", planning.papers, name="papers"),
    path(STAGE + "end/", running.advance, name="advance"),
    path(STAGE + "more-time/", running.extend, name="extend"),
]
