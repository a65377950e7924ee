"""A vote with any settings, taken through its pages from a draft to its public record."""

import re
from contextlib import suppress
from html import unescape
from random import Random
from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from django.urls import resolve, reverse

from elections.actions.codes import make_codes, new_batch_secret
from elections.engine.record.checking import check_record
from elections.models import Election
from elections.models.election import new_key
from elections.paper.layout import Layout
from elections.templatetags.elections import manage_url
from tests.elections.factories import Vote, hidden, receipt_on
from tests.elections.paper.polling import Worker, complete
from tests.elections.record.votes import download, unzipped
from tests.foundation.access.factories import make_member, make_organisation

TITLES = ("Pool", "Café; “new”", '=1+1, "so"', "<b>%(x)s {0}", "حديقة", "0", "VOTES")


class Journey(Vote):
    """`ballots` holds what should be in the box, as it was marked: numbers by option by contest."""

    def __init__(self, seed):
        self.dice, self.organisation = Random(seed), make_organisation()
        self.organiser = make_member(self.organisation)
        self.client, self.ballots, self.receipts = self.staff(), [], []
        details = {"key": new_key(), "title": "Club", "timezone": "UTC"}
        stake = {"kind": "motion"} if self.dice.random() < 0.1 else self._stake()
        self.client.post(
            reverse("elections:create", args=[self.organisation.slug]), details | stake
        )
        self.election = Election.objects.get(key=details["key"])

    def pick(self, *choices):
        return self.dice.choice(choices)

    def post(self, name, subject=None, /, *rest, **data):
        url = manage_url(name, subject or self.election, *rest)
        page = self.client.post(url, data | {"form_key": new_key()})
        self.election.refresh_from_db()
        return page

    def draft(self):
        """Settings that a form refuses are left out, and some drafts are not fit to open."""
        for name in self.pick([], ["North", "South; east"]):
            self.post("add_part", None, "district", name=name, **self._stake())
        if self.pick(True, False):
            self.post("add_part", None, "motion", name="Sell the hall")
        self.post("parts", rule=self.pick("home", "any"))
        self.post("paper_switch", paper="on")
        self.post("secrecy_choices", allows_replacing="on", asks_demographics=self.pick("on", ""))
        for contest in self.election.contests.all():
            (self._set_terms if contest.is_motion else self._fill)(contest)
        if self.pick(True, False):
            self.post("rehearse")
            with suppress(Election.DoesNotExist):
                self.election = self.election.rehearsal
        self.codes = make_codes(self.election, self.organiser, new_batch_secret(), 8, "north")
        return self

    def _stake(self):
        if self.pick(True, False):
            return {"kind": "seats", "seats": self.pick(1, 2, 3)}
        return {"kind": "budget", "budget": self.pick("30", "45.50", "9" * 12), "currency": "EUR"}

    def _set_terms(self, motion):
        sides = {name: self.pick("more", "least") for name in ("majority_is", "quorum_is")}
        parts = {"majority": self.pick("1/2", "2/3", "100%"), "quorum": self.pick("", "3", "1/2")}
        self.post("rules", motion, **sides, **parts, entitled=8)

    def _fill(self, contest):
        for title in self.dice.sample(TITLES, self.pick(3, 4)):
            cost, categories = self.pick("0.01", "20", "20", "25"), self.pick("", "A", "A, B;b")
            self.post("options", contest, title=title, cost=cost, categories=categories)
        if contest.for_budget:
            fields = self.client.get(manage_url("limits", contest)).context["form"].categories
            group = self.dice.sample([o.key for o in contest.options.all()], self.pick(0, 2, 3))
            self.post("limits", contest, group=group, **{f: self.pick("", "25") for f in fields})
        for _change in range(3):
            self.post(
                "rules",
                contest,
                kind=self.pick("approval", "knapsack", "points", "ranked"),
                rule=self.pick("mes", *contest.rules),
                completion=self.pick("", "add1u", "add1", "phragmen", "none"),
                total_points=self.pick(3, 10**6),
                min_choices=self.pick(0, 1, 1, 2),
                max_choices=self.pick("", 1, 2, 2000),
                min_support=self.pick(0, 1, 2, 10**9),
                dearer_first=self.pick("", "on"),
                for_all=self.pick("", "", "", "on"),
            )

    def vote(self):
        for _voter in range(self.pick(0, 1, 2, 6)):
            code = self.codes.pop()
            if self.dice.random() < 0.3:
                self._on_paper(code)
            elif self._online(code) and self.pick(True, False):
                self._online(code, replacing=True)
            if self.dice.random() < 0.4:
                self._withdraw()
        return self

    def _withdraw(self):
        options = self.pick(*self.election.contests.all()).options.all()
        self.post("withdraw", option=self.pick(*options).pk, reason="It cannot\r\nbe built.")

    def _marked(self):
        marked = {}
        for contest in self.election.contests.filter(district__in=["", "North"]):
            options = list(contest.options.filter(withdrawn=False))
            most = 1 if contest.is_motion else min(2, len(options))
            chosen = self.dice.sample(options, self.pick(0, 1, most, most))
            marked[contest] = {option: place for place, option in enumerate(chosen, 1)}
        return marked

    def _online(self, code, replacing=False):
        client, marked = Client(), self._marked()
        page = client.post("/vote/", {"code": code}, follow=True)
        if replacing:
            page = client.post(self.url("replace"), {"receipt": self.receipts[-1]}, follow=True)
        data = {"pass": hidden(page, "pass"), "do": "cast", "voting_in": "North"}
        for contest, numbers in marked.items():
            if not numbers:
                data |= {f"choice-{contest.pk}": "blank"} if contest.is_motion else {}
                data[f"blank-{contest.pk}"] = "on"
            elif contest.takes_numbers:
                data |= {f"mark-{contest.pk}-{option.pk}": n for option, n in numbers.items()}
            else:
                data[f"choice-{contest.pk}"] = [option.key for option in numbers]
        page = client.post(self.url("ballot"), data, follow=True)
        if page.status_code == 422:
            return False
        if replacing:
            del self.ballots[-1], self.receipts[-1]
        self.ballots.append(marked)
        self.receipts.append(receipt_on(page))
        return True

    def _on_paper(self, code):
        layout, worker, marked = Layout(self.election), Worker(self), self._marked()
        district = "North" if layout.has_districts else ""
        numbers = {line.option: number for number, line in layout.sheet(district).lines.items()}
        words = [
            f"{numbers[option]}={value}" if contest.takes_numbers else str(numbers[option])
            for contest, values in marked.items()
            for option, value in values.items()
        ]
        worker.strike(code)
        if self.pick(True, False):
            self._withdraw()
        if worker.start(district).type(" ".join(words) or "0").status_code == 200:
            self.ballots.append(marked)
        elif self.pick(True, False):
            worker.type(do="spoilt")

    def finish(self):
        self.post("close")
        complete(self, reason="One was taken home.")
        self.post("publish")
        return self

    def record(self, contest):
        return check_record(unzipped(download(contest)))

    def public_pages(self):
        """The status of everything that can be reached from the result by following links.

        Every page links to itself in each language. One page of each kind is opened in them all.
        """
        client, waiting, seen, tried = Client(), [self.url("results")], {}, set()
        while waiting:
            if (sameness := _sameness(url := waiting.pop())) not in tried:
                tried.add(sameness)
                page = client.get(url, follow=True)
                seen[url] = page.status_code
                if not page.streaming:
                    links = re.findall(rf'href="(/[^"#]*{self.election.key}[^"#]*)', page.text)
                    waiting += map(unescape, links)
        return seen


def _sameness(url):
    parts = urlsplit(url)
    language = dict(parse_qsl(parts.query)).get("lang")
    return (resolve(parts.path).view_name, language) if language else url
