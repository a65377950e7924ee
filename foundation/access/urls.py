from django.contrib.auth.views import LogoutView
from django.urls import path

from foundation.access.views import accounts, organisations

app_name = "access"
urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("set-up/<str:token>/", accounts.set_up, name="set_up"),
    path("account/", organisations.account, name="account"),
    path("account/password/", accounts.change_password, name="password"),
    path("account/new-organisation/", organisations.create, name="new_organisation"),
    path("manage/", organisations.enter, name="organisations"),
    path("manage/<slug:org>/settings/", organisations.settings, name="settings"),
]
