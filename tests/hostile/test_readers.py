"""A reader gives a result or an `InputError`, whatever it is given."""

from contextlib import suppress

import pytest

from tests.hostile import awkward
from tests.hostile.awkward import EFFORT, noting_faults, report
from tests.hostile.damage import UNSTORABLE, faults_of, outcome, unzipped, zipped
from tests.hostile.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_damage_is_read_or_refused(name):
    read, valid = READERS[name]
    faults = faults_of(read, valid, (5 if name.endswith("study") else 25) * EFFORT)
    assert not faults, report(faults)


def test_a_careless_reader_is_noticed():
    assert "ValueError" in report(faults_of(int, b"12", 10))


def test_an_endless_reader_is_noticed(monkeypatch):
    monkeypatch.setattr(awkward, "MOST_CPU_SECONDS", 0.01)
    with noting_faults(faults := {}, "spinning"):
        while True:
            with suppress(Exception):
                sum(range(1000))
    assert "Hang" in report(faults)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("discretiser", "1.5", "9" * 5000),
        ("discretiser", "go =", "a." * 100_000 + "a ="),
        ("discretiser", "goes", r"\u0000"),
        ("imported HTML", "</p>", "</p>" + "<a " * 40_000),
        ("imported HTML", "38", "9" * 5000),
        ("driving study", "title: ", 'title: "\\0" #'),
        ("labels", '"a"', r'"\ud800"'),
        ("XLSX", "r:id", "r:other"),
        ("XLSX", ">x<", ">_x0000_<"),
    ],
    ids=lambda text: text[:15],
)
def test_damage_that_is_rarely_drawn(name, old, new):
    read, valid = READERS[name]
    old, new = old.encode(), new.encode()
    if name == "XLSX":
        data = zipped({part: xml.replace(old, new) for part, xml in unzipped(valid).items()})
    else:
        data = valid.replace(old, new)
    result, refusal = outcome(read, data)
    assert (result, refusal) != (read(valid), "")
    assert not UNSTORABLE.search(repr((result, refusal)))
