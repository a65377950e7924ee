from django.urls import path

from elections.urls.places import ORGANISATION, PUBLIC, VOTE
from elections.views import (
    interventions,
    overview,
    phases,
    public,
    rehearsing,
    replacing,
    results,
    translating,
    voting,
)

pages = [
    path(ORGANISATION, overview.dashboard, name="dashboard"),
    path(VOTE, overview.checklist, name="checklist"),
    path(VOTE + "open/", phases.open_vote, name="open"),
    path(VOTE + "secrecy/", phases.secrecy_choices, name="secrecy_choices"),
    path(VOTE + "languages/", translating.languages, name="languages"),
    path(VOTE + "rehearse/", rehearsing.rehearse, name="rehearse"),
    path(VOTE + "throw-away/", rehearsing.throw_away, name="throw_away"),
    path(VOTE + "pause/", interventions.pause, name="pause"),
    path(VOTE + "resume/", interventions.resume, name="resume"),
    path(VOTE + "extend/", interventions.extend, name="extend"),
    path(VOTE + "withdraw/", interventions.withdraw, name="withdraw"),
    path(VOTE + "annul/", interventions.annul, name="annul"),
    path(VOTE + "close/", phases.close_vote, name="close"),
    path(VOTE + "count/", phases.count, name="count"),
    path(VOTE + "publish/", phases.publish, name="publish"),
    path(VOTE + "results/", results.private_results, name="private_results"),
    path("secret-ballot/", public.secrecy, name="secrecy"),
    path(PUBLIC + "change/", replacing.replace, name="replace"),
    path(PUBLIC, public.vote, name="vote"),
    path(PUBLIC + "ballot/", voting.ballot, name="ballot"),
    path(PUBLIC + "receipt/", voting.receipt, name="receipt"),
    path(PUBLIC + "leave/", voting.leave, name="leave"),
    path(PUBLIC + "left/", voting.left, name="left"),
    path(PUBLIC + "check/", public.check_receipt, name="check"),
    path(PUBLIC + "results/", results.public_results, name="results"),
]
