from django.urls import URLPattern, URLResolver, include, path

from elections.views import codes, importing, options, phases, public, results, setting_up, voting

contest_pages = [
    path("rules/", setting_up.rules, name="rules"),
    path("recount/", importing.recount, name="recount"),
    path("options/", options.options, name="options"),
    path("options/upload/", options.upload, name="upload_options"),
    path("options/<int:option>/", options.change, name="option"),
    path("options/<int:option>/delete/", options.delete, name="delete_option"),
]

vote_pages: list[URLPattern | URLResolver] = [
    path("", setting_up.checklist, name="checklist"),
    path("details/", setting_up.details, name="details"),
    path("preview/", setting_up.preview, name="preview"),
    path("delete/", setting_up.delete, name="delete"),
    path("codes/", codes.codes, name="codes"),
    path("open/", phases.open_vote, name="open"),
    path("close/", phases.close_vote, name="close"),
    path("count/", phases.count, name="count"),
    path("publish/", phases.publish, name="publish"),
    path("results/", results.private_results, name="private_results"),
    path("contests/<int:contest>/", include(contest_pages)),
]

organiser_pages: list[URLPattern | URLResolver] = [
    path("", setting_up.dashboard, name="dashboard"),
    path("new-vote/", setting_up.create, name="create"),
    path("uploads/", importing.upload, name="upload"),
    path("uploads/<slug:key>/", importing.reading, name="reading"),
    path("votes/<slug:key>/", include(vote_pages)),
]

public_pages = [
    path("", public.vote, name="vote"),
    path("ballot/", voting.ballot, name="ballot"),
    path("receipt/", voting.receipt, name="receipt"),
    path("leave/", voting.leave, name="leave"),
    path("left/", voting.left, name="left"),
    path("check/", public.check_receipt, name="check"),
    path("results/", results.public_results, name="results"),
]

pages: list[URLPattern | URLResolver] = [
    path("vote/", voting.enter_code, name="enter_code"),
    path("votes/<slug:key>/", include(public_pages)),
    path("manage/<slug:org>/", include(organiser_pages)),
]

urlpatterns = [path("", public.home, name="home"), path("", include((pages, "elections")))]
