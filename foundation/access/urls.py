from django.contrib.auth.views import LogoutView
from django.urls import path

from foundation.access.views import (
    accounts,
    joining,
    log,
    organisations,
    people,
    signing_in,
    two_step,
)

PEOPLE = "manage/<slug:org>/people/"
MEMBER = PEOPLE + "<int:member_id>/"

app_name = "access"
urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-in/code/", signing_in.second_step, name="second_step"),
    path("new-password/", joining.forgot_password, name="forgot_password"),
    path("new-password/<int:user_id>/<str:token>/", joining.reset, name="reset"),
    path("invitation/<str:token>/", joining.invitation, name="invitation"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("set-up/<str:token>/", accounts.set_up, name="set_up"),
    path("account/", organisations.account, name="account"),
    path("account/password/", accounts.change_password, name="password"),
    path("account/two-step/", two_step.two_step, name="two_step"),
    path("account/new-organisation/", organisations.create, name="new_organisation"),
    path("manage/", organisations.enter, name="organisations"),
    path("manage/<slug:org>/settings/", organisations.settings, name="settings"),
    path("manage/<slug:org>/audit-log/", log.read, name="audit_log"),
    path("manage/<slug:org>/audit-log.csv", log.download, name="audit_csv"),
    path(PEOPLE, people.everyone, name="people"),
    path(PEOPLE + "invite/", people.invite, name="invite"),
    path(PEOPLE + "invitations/<int:number>/withdraw/", people.withdraw, name="withdraw"),
    path(PEOPLE + "two-step/", people.require_factor, name="require_factor"),
    path(MEMBER, people.member, name="member"),
    path(MEMBER + "remove/", people.remove, name="remove_member"),
    path(MEMBER + "reset-two-step/", people.reset_factor, name="reset_factor"),
]
