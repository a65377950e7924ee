from django.urls import path

from elections.urls.places import VOTE
from elections.views.paper import batches, desk, organising, uploading

PAPER = VOTE + "paper/"

pages = [
    path(PAPER + "switch/", organising.switch, name="paper_switch"),
    path(PAPER + "ballots/", organising.sheets, name="paper_sheets"),
    path(PAPER + "ballots/<int:place>/", organising.sheet, name="paper_sheet"),
    path(PAPER + "complete/", organising.complete, name="paper_complete"),
    path(PAPER + "desk/", desk.desk, name="paper_desk"),
    path(PAPER + "desk/strike-off/", desk.strike, name="paper_strike"),
    path(PAPER + "desk/undo/", desk.undo, name="paper_undo"),
    path(PAPER + "batches/", batches.batches, name="paper_batches"),
    path(PAPER + "batches/<slug:batch>/", batches.typing, name="paper_typing"),
    path(PAPER + "batches/<slug:batch>/withdraw/", batches.withdraw, name="paper_withdraw"),
    path(PAPER + "upload/", uploading.upload, name="paper_upload"),
    path(PAPER + "upload/enter/", uploading.enter, name="paper_enter"),
    path(PAPER + "template-<int:place>.<slug:suffix>", uploading.template, name="paper_template"),
]
