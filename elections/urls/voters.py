from django.urls import path

from elections.urls.places import VOTE
from elections.views import (
    codes,
    entering,
)

pages = [
    path("vote/", entering.enter_code, name="enter_code"),
    path(VOTE + "codes/", codes.codes, name="codes"),
]
