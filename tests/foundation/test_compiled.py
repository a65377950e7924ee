"""Django's own reading and writing of the same query is the reference."""

from django.forms.models import model_to_dict

from elections.models import Option
from foundation.compiled import Given, Read, Update
from tests.elections.factories import Vote


def test_a_compiled_read_gives_what_the_query_gives(db):
    awkward = "'; %s --"
    Vote(options={"Pool": "60.5", awkward: 1, "Park": 3}).open()
    rows = Option.objects.select_related("contest__election")
    read = Read(lambda: rows.filter(key=Given("key"), withdrawn=False))

    def whole(option):
        return [model_to_dict(row) for row in (option, option.contest, option.contest.election)]

    for key in ("Pool", awkward):
        assert whole(read.first(key=key)) == whole(rows.get(key=key))
    assert read.first(key="None such") is None

    withdraw = Update(lambda: Option.objects.filter(key=Given("key")), withdrawn=Given("to"))
    assert [withdraw(key=awkward, to=True), withdraw(key="None such", to=True)] == [1, 0]
    assert [option.key for option in rows.filter(withdrawn=True)] == [awkward]
    assert read.first(key=awkward) is None
