"""Finished votes, and their files as a visitor gets them."""

import io
import zipfile
from fractions import Fraction

from django.test import Client
from django.urls import reverse

from elections.actions.casting import cast_ballot
from elections.actions.contests import make_contest
from elections.actions.importing import start_upload
from elections.actions.phases import publish_election
from elections.models import Option
from elections.receipts import new_receipt
from elections.roll import voter_with
from tests.elections.factories import PABULIB, Vote
from tests.foundation.access.factories import make_member, make_organisation

BALLOTS = ("Pool Park", "Pool", "Pool Bench", "Café", "Café Bench", "Park", "Pool Park")


def published(*ballots, **settings):
    return Vote(**settings).open().cast(*(ballots or BALLOTS)).close().publish()


def cast(vote, marks):
    """`marks` is points by option, by contest. Returns the receipt."""
    receipt = new_receipt()
    parts = {str(contest.pk): chosen for contest, chosen in marks.items()}
    cast_ballot(voter_with(vote.codes.pop()), receipt, parts)
    return receipt


def with_district_and_motion():
    """Published. `.receipts[n]` chose Pool, was for the motion, and for n < 8 chose Lamp."""
    vote = Vote()
    city = vote.contest
    north = make_contest(vote.election, title="North", district="North", budget=Fraction(10))
    for name in ("Lamp", "Tree"):
        Option.objects.create(contest=north, key=name, title=name, cost=6)
    motion = make_contest(vote.election, title="Sell the hall", kind="motion", seats=1, rule="av")
    vote.set(district_rule="any").open()
    vote.receipts = [
        cast(vote, {city: {"Pool": 1}, motion: {"for": 1}} | {north: {"Lamp": 1} if n < 8 else {}})
        for n in range(10)
    ]
    vote.parts = city, north, motion
    return vote.close().publish()


def uploaded(text=PABULIB, publish=True):
    organisation = make_organisation()
    organiser = make_member(organisation)
    upload = start_upload(organisation, organiser, "k", "old.pb", text.encode())
    upload.refresh_from_db()
    if publish:
        publish_election(upload.election, organiser)
    return upload.election.contests.select_related("election").get()


def file_url(contest, name):
    return reverse("elections:file", args=[contest.election.key, contest.pk, name])


def download(contest, name="record.zip"):
    response = Client().get(file_url(contest, name))
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
