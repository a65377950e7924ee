"""Votes with a roll of made-up people."""

import re
import subprocess

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from elections.actions.codes import new_batch_secret
from elections.models import WaysIn
from elections.models.election import new_key
from elections.templatetags.elections import manage_url
from tests.elections.factories import Vote, hidden

ROLL = """Name,Email,Identity number,Date of birth,Address,Postcode,Town
Żaneta Łęcka,zaneta@example.org,02270803628,1958-03-27,ul. Świętokrzyska 1,00-950,Łódź
Νίκος Παππάς,nikos@example.org,AB123456,1985-04-03,Οδός Ερμού 2,105 63,Αθήνα
Ольга Щукина,olga@example.org,77001,2001-12-01,3 Mill Lane,AB1 2CD,Exampleton
"""
ZANETA = {"number": "02270803628", "day": "27", "month": "3", "year": "1958"}


class Town(Vote):
    """A draft with these ways in, and no voters."""

    def __init__(self, organisation=None, **ways):
        super().__init__(organisation, codes=0)
        self.election.code_batches.all().delete()
        self.set(allows_replacing=False)
        WaysIn.objects.create(election=self.election, **ways)
        self.client = self.staff()

    def preview(self, text=ROLL, name="roll.csv"):
        file = SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text)
        return self.client.post(self.manage("roll"), {"file": file}, follow=True)

    def enrol(self, text=ROLL, **choices):
        self.client.post(path_of(self.preview(text)), {"store": "", **choices})
        return self

    def names(self):
        return list(self.election.voters.order_by("pk").values_list("name", flat=True))

    def print_codes(self, layout="left", text="Dear {name},"):
        """The PDF."""
        data = {"layout": layout, "text": text, "secret": new_batch_secret()}
        return self.download(self.client.post(self.manage("codes"), data, follow=True))

    def download(self, page):
        link = re.search(r'href="([^"]*)">Download the PDF', page.text)[1]
        return b"".join(self.client.get(link).streaming_content)

    def mail(self, kind="links", **fields):
        data = {"subject": "Vote", "text": "Dear {name},", "key": new_key()} | fields
        return self.client.post(self.manage(f"mail_{kind}"), data, follow=True)

    def batch_url(self):
        return manage_url("code_batch", self.election, self.election.code_batches.last().pk)

    def by_identity(self, address="127.0.0.1", **answers):
        client = Client(REMOTE_ADDR=address)
        return client.post(self.url("identity"), ZANETA | answers, follow=True)

    def finish(self, page):
        """Cast the ballot that is open on this page."""
        data = {"pass": hidden(page, "pass"), "do": "cast", f"choice-{self.contest.pk}": "Pool"}
        return page.client.post(self.url("ballot"), data, follow=True)


def path_of(response):
    return response.request["PATH_INFO"]


def by_code(code, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/vote/", {"code": code}, follow=True)


def is_ballot(response):
    return (
        response.status_code == 200
        and path_of(response).endswith("/ballot/")
        and ('name="pass"' in response.text)
    )


def codes_in(text):
    return list(dict.fromkeys(re.findall(r"\b(?:[0-9A-Z]{4}-){3}[0-9A-Z]{4}\b", text)))


def poppler(*command, pdf):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def text_of(pdf):
    return poppler("pdftotext", "-", "-", pdf=pdf).decode()
