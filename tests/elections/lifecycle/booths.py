from django.test import Client

from tests.elections.factories import Booth, hidden


class SecondVisit(Booth):
    """A voter who has come back with a code and a receipt, to change their ballot."""

    def __init__(self, vote, code, receipt):
        self.vote, self.client, self.code = vote, Client(), code
        assert self.client.post("/vote/", {"code": code}).url == vote.url("replace")
        self.page = self.client.post(vote.url("replace"), {"receipt": receipt}, follow=True)
        if self.page.status_code == 200:
            self.signed_pass = hidden(self.page, "pass")
