from django.urls import path

from negotiation.urls.places import CASE, CASES, PUBLIC
from negotiation.views import contracts, organising, parties, setting_up, stating

urlpatterns = [
    path(CASES, organising.cases, name="list"),
    path(CASES + "new/", setting_up.create, name="create"),
    path(CASE, organising.overview, name="overview"),
    path(CASE + "edit/", setting_up.edit, name="edit"),
    path(CASE + "languages/", setting_up.languages, name="languages"),
    path(CASE + "open/", organising.open_case, name="open"),
    path(CASE + "invite/", organising.invite_all, name="invite_all"),
    path(CASE + "go-on/", organising.go_on, name="go_on"),
    path(CASE + "call-off/", organising.call_off, name="call_off"),
    path(CASE + "delete/", organising.delete, name="delete"),
    path(CASE + "people/<int:number>/reissue/", organising.reissue, name="reissue"),
    path(CASE + "people/<int:number>/invite/", organising.invite, name="invite"),
    path(CASE + "domain.xml", organising.domain_file, name="domain"),
    path(CASE + "record.json", organising.record_file, name="record"),
    path(PUBLIC, parties.here, name="here"),
    path(PUBLIC + "join/", parties.join, name="join"),
    path(PUBLIC + "private/", parties.private, name="private"),
    path(PUBLIC + "forget/", parties.sign_out, name="sign_out"),
    path(PUBLIC + "domain.xml", parties.domain_file, name="my_domain"),
    path(PUBLIC + "profile.xml", parties.profile_file, name="my_profile"),
    path(PUBLIC + "preferences/", stating.state, name="state"),
    path(PUBLIC + "waiting/", parties.waiting, name="waiting"),
    path(PUBLIC + "outcome/", parties.outcome, name="outcome"),
    path(PUBLIC + "proposal/", contracts.table, name="contract"),
    path(PUBLIC + "proposal/yes/", contracts.back, name="contract_back"),
    path(PUBLIC + "proposal/leave/", contracts.walk_away, name="contract_leave"),
    path(PUBLIC + "proposal/share/", contracts.reveal, name="contract_reveal"),
]
