from django.urls import path

from budgets.urls.places import CITY, PROPOSAL, PUBLIC
from budgets.views import proposals, proposing, signing_in

_PICTURE = "budgets/-/pictures/<uuid:key>"

urlpatterns = [
    path(_PICTURE + ".jpg", proposals.picture, {"size": "large"}, name="picture"),
    path(_PICTURE + "-small.jpg", proposals.picture, {"size": "small"}, name="small_picture"),
    path(CITY + "-/sign-in/", signing_in.sign_in, name="sign_in"),
    path(CITY + "-/sign-in/<str:token>/", signing_in.use_link, name="use_link"),
    path(CITY + "-/sign-out/", signing_in.sign_out, name="sign_out"),
    path(CITY + "-/mine/", signing_in.mine, name="mine"),
    path(PUBLIC + "proposals/", proposals.proposals, name="proposals"),
    path(PUBLIC + "propose/", proposing.propose, name="propose"),
    path(PUBLIC + "propose/similar/", proposing.similar, name="similar"),
    path(PUBLIC + "propose/<int:number>/", proposing.confirm_proposal, name="confirm_proposal"),
    path(PROPOSAL, proposals.proposal, name="proposal"),
    path(PROPOSAL + "support/", proposals.support, name="support"),
    path(PROPOSAL + "change/", proposals.revise, name="revise"),
    path(PROPOSAL + "withdraw/", proposals.withdraw, name="withdraw"),
]
