from django.urls import path

from elections.urls.places import CONTEST, ORGANISATION, VOTE
from elections.views import (
    options,
    setting_up,
)

pages = [
    path(ORGANISATION + "new-vote/", setting_up.create, name="create"),
    path(VOTE + "details/", setting_up.details, name="details"),
    path(VOTE + "preview/", setting_up.preview, name="preview"),
    path(VOTE + "delete/", setting_up.delete, name="delete"),
    path(CONTEST + "rules/", setting_up.rules, name="rules"),
    path(CONTEST + "options/", options.options, name="options"),
    path(CONTEST + "options/upload/", options.upload, name="upload_options"),
    path(CONTEST + "options/<int:option>/", options.change, name="option"),
    path(CONTEST + "options/<int:option>/delete/", options.delete, name="delete_option"),
]
