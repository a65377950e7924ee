from django.urls import path

from elections.urls.places import CONTEST, ORGANISATION, PUBLIC, VOTE
from elections.views import (
    contest_results,
    contests,
    options,
    setting_up,
)

pages = [
    path(ORGANISATION + "new-vote/", setting_up.create, name="create"),
    path(VOTE + "details/", setting_up.details, name="details"),
    path(VOTE + "preview/", setting_up.preview, name="preview"),
    path(VOTE + "delete/", setting_up.delete, name="delete"),
    path(VOTE + "parts/", contests.parts, name="parts"),
    path(VOTE + "parts/new/<slug:sort>/", contests.add, name="add_part"),
    path(VOTE + "options/upload/", options.upload_for_all, name="upload_all_options"),
    path(CONTEST + "change/", contests.change, name="change_part"),
    path(CONTEST + "delete/", contests.remove, name="remove_part"),
    path(CONTEST + "rules/", contests.rules, name="rules"),
    path(CONTEST + "limits/", contests.limits, name="limits"),
    path(CONTEST + "options/", options.options, name="options"),
    path(CONTEST + "options/upload/", options.upload, name="upload_options"),
    path(CONTEST + "options/<int:option>/", options.change, name="option"),
    path(CONTEST + "options/<int:option>/delete/", options.delete, name="delete_option"),
    path(CONTEST + "results/", contest_results.private_part, name="private_part_results"),
    path(PUBLIC + "results/<int:contest>/", contest_results.public_part, name="part_results"),
]
