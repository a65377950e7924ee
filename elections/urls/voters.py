from django.urls import path

from elections.urls.places import PUBLIC, VOTE
from elections.views import (
    codes,
    doors,
    entering,
    help_desk,
    mailing,
    rolls,
    stopping_mail,
    voter_details,
    ways_in,
)

pages = [
    path("vote/", entering.enter_code, name="enter_code"),
    path("emails/vote/<int:number>/<slug:token>/", stopping_mail.stop_mail, name="stop_mail"),
    path(PUBLIC + "identity/", doors.identity, name="identity"),
    path(PUBLIC + "sign-in/", doors.sign_in, name="sign_in"),
    path(PUBLIC + "signed-in/", doors.signed_in, name="signed_in"),
    path(PUBLIC + "join/", doors.open_poll, name="open_poll"),
    path(VOTE + "ways-in/", ways_in.choose, name="ways_in"),
    path(VOTE + "client-secret/", ways_in.client_secret, name="client_secret"),
    path(VOTE + "codes/", codes.codes, name="codes"),
    path(VOTE + "codes/<int:number>/", codes.batch, name="code_batch"),
    path(VOTE + "roll/", rolls.roll, name="roll"),
    path(VOTE + "roll/<slug:name>/", rolls.upload, name="roll_upload"),
    path(VOTE + "mail/", mailing.overview, name="mail"),
    path(VOTE + "mail/links/", mailing.write, {"is_reminder": False}, name="mail_links"),
    path(VOTE + "mail/reminders/", mailing.write, {"is_reminder": True}, name="mail_reminders"),
    path(VOTE + "help-desk/", help_desk.desk, name="help_desk"),
    path(VOTE + "help-desk/<int:number>/", voter_details.details, name="voter_details"),
]
