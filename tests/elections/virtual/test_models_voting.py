from itertools import count
from types import SimpleNamespace

import pytest
from django.urls import reverse

from elections.models import Approval, Taste
from elections.series.actions import members
from elections.virtual import describing, teaching
from elections.virtual.features import features_of
from foundation.access.models import AuditEntry
from tests.elections.series.factories import Club

pytestmark = pytest.mark.django_db
LUNCHES = {"Pizza": (9.0, True, "Hot"), "Sushi": (20.0, False, "Cold"), "Soup": (5.0, False, "Hot")}


@pytest.fixture(autouse=True)
def the_same_pairs_each_time(monkeypatch):
    """Pairs are drawn from the features' random keys and the member's row number."""
    keys, draw = count(), teaching.next_pair
    numbered = SimpleNamespace(token_hex=lambda _size: f"{next(keys):08x}")
    monkeypatch.setattr(describing, "secrets", numbered)
    monkeypatch.setattr(
        teaching, "next_pair", lambda values, asked, _seed: draw(values, asked, str(len(asked)))
    )


class Diners(Club):
    def __init__(self):
        super().__init__()
        self.open(LUNCHES)
        for name, kind in (("Price", "number"), ("Outside", "yes_no"), ("Food", "category")):
            describing.add_feature(self.series, self.organiser, name, kind)
        self.keys = self.price, self.outside, self.food = [f.key for f in features_of(self.series)]
        for name, values in LUNCHES.items():
            profile = dict(zip(self.keys, values, strict=True))
            describing.describe_option(self.series, self.organiser, self.option(name), profile)

    def page(self, name):
        return reverse(f"virtual:{name}", args=[self.series.key])

    def desk(self, name, *rest):
        return reverse(f"virtual:{name}", args=[self.organisation.slug, self.series.key, *rest])

    def teach_thrift(self, name, approves=None):
        member = self.member(name)
        for _ in range(teaching.ENOUGH_ANSWERS):
            pair = teaching.question_for(member, teaching.taste_of(member))
            saving = pair.second.get(self.price, 0) - pair.first.get(self.price, 0)
            teaching.compare(member, pair.mark, float(saving > 0) if saving else 0.5)
        teaching.let_vote(member, approves)
        return self

    def cast(self):
        names = dict(self.series.options.values_list("pk", "name"))
        return {
            each.member.name: ({names[pk] for pk in each.options}, each.by_model)
            for each in Approval.objects.filter(round=self.series.rounds.latest("number"))
        }


def test_a_member_teaches_reads_and_lets_it_vote():
    club = Diners().teach_thrift("Ada")
    ada = club.browser("Ada")
    page = ada.get(club.page("model")).text
    assert "You seem to prefer it lower." in page
    assert "It guessed" in page
    assert "Your model would approve: Soup, Pizza." in page
    assert "would approve" not in ada.get(club.url("home")).text
    ada.post(club.page("model"), {"approves": "best"})
    assert "Your model would approve: Soup." in ada.get(club.url("home")).text
    assert club.close().cast() == {"Ada": ({"Soup"}, True)}
    assert club.winners == ["Soup"]


def test_it_votes_only_when_let_and_never_over_an_own_answer():
    club = Diners().teach_thrift("Ada", "best").teach_thrift("Ben", "best").teach_thrift("Cy")
    club.vote(Ada="Sushi", Ben="").close()
    assert club.cast() == {"Ada": ({"Sushi"}, False), "Ben": (set(), False)}
    members.set_left(club.member("Ben"), None, True)
    assert club.open(LUNCHES).close().cast() == {"Ada": ({"Soup"}, True)}
    club.open(["Soup", "Sushi", "Tacos"])
    assert "has described: Tacos" in club.browser("Ada").get(club.url("home")).text
    assert "1 option is not fully described" in club.office().get(club.staff_url("overview")).text
    assert club.close().cast() == {}


def test_a_round_can_be_handed_back_until_it_closes():
    club = Diners().teach_thrift("Ada", "best").vote(Ada="Sushi", Ben="Sushi")
    back = reverse("virtual:hand_back", args=[club.series.key, club.open_rounds[0].pk])
    ada = club.browser("Ada")
    assert back in ada.get(club.page("model")).text
    ada.post(back)
    club.browser("Ben").post(back)
    club.close()
    ada.post(back)
    assert club.cast() == {"Ada": ({"Soup"}, True), "Ben": ({"Sushi"}, False)}


def test_second_clicks_and_old_pages_answer_nothing_else():
    club = Diners()
    ada, teach = club.browser("Ada"), club.page("teach")
    for _ in range(2):
        answer = {"mark": ada.get(teach).context["question"].mark, "for_first": "1"}
        ada.post(teach, answer)
        assert "options changed" not in ada.post(teach, answer, follow=True).text
    assert "options changed" in ada.post(teach, answer | {"mark": "old"}, follow=True).text
    assert len(Taste.objects.get().answers) == 2
    for _ in range(2):
        ada.post(teach, {"number": 2})
    assert ada.post(club.page("model"), {"approves": "best"}).status_code == 422
    assert (len(Taste.objects.get().answers), Taste.objects.get().approves) == (1, "")


def test_a_model_is_its_members_alone():
    club = Diners()
    entries = AuditEntry.objects.count()
    club.teach_thrift("Ada", "best").teach_thrift("Cy")
    assert AuditEntry.objects.count() == entries
    ada, ben = club.browser("Ada"), club.browser("Ben")
    assert ben.get(club.page("model")).url == club.page("teach")
    assert club.office().get(club.page("model")).url == club.url("join")
    assert "Food=hot" in ada.get(club.url("own_copy")).text
    assert "Food=hot" not in ben.get(club.url("own_copy")).text
    members.reissue(club.member("Cy"), club.organiser)
    assert Taste.objects.get().member.name == "Ada"
    ada.post(club.page("forget"))
    assert not Taste.objects.exists()


def test_the_organiser_describes_options():
    club = Diners().teach_thrift("Ada")
    office, soup = club.office(), club.desk("option", club.option("Soup").pk)
    assert (
        office.post(club.desk("features"), {"name": "price", "kind": "yes_no"}).status_code == 422
    )
    assert f'id="id_{club.outside}_1" checked' in office.get(soup).text
    given = {club.price: "4.5", club.outside: "False", club.food: "cold"}
    for bad in ("nan", "1e99", "cheap", ""):
        assert office.post(soup, given | {club.price: bad}).status_code == 422
    office.post(soup, given)
    assert club.option("Soup").features == dict(zip(club.keys, (4.5, False, "Cold"), strict=True))
    office.post(club.desk("feature", club.price), {"name": "Cost"})
    office.post(club.desk("feature", club.food), {"remove": "yes"})
    lessons = club.browser("Ada").get(club.page("model")).context["lessons"]
    assert [x.feature.name for x in lessons] == ["Cost", "Outside"]
    assert lessons[0].sentence == "You seem to prefer it lower."
