import pytest
from preflibtools.instances import CategoricalInstance

from elections.engine.formats import read_path
from foundation.messages import InputError
from tests.elections.engine.formats.reading import cast, read, tally
from tests.shared_data import ELECTIONS, needs_shared_data

FILE = """# TITLE: Club: 2026
# NUMBER ALTERNATIVES: 3
# NUMBER VOTERS: 4
# NUMBER CATEGORIES: 2
# ALTERNATIVE NAME 1: Ann
# ALTERNATIVE NAME 2: Bo
# ALTERNATIVE NAME 3: Cy
2: {1, 3}, 2
1: 2,{1,3}
1: {},{1,2,3}
"""


@needs_shared_data
@pytest.mark.parametrize(
    "path", sorted(ELECTIONS.glob("preflib/*.cat")), ids=lambda path: path.stem
)
def test_published_files_read_as_preflibtools_reads_them(path):
    instance, election = CategoricalInstance(str(path)), read_path(path)
    expected = cast([])
    for ballot, times in instance.multiplicity.items():
        expected[frozenset((str(number), 1) for number in ballot[0])] += times
    assert tally(election) == expected
    assert {int(o.id): o.name for o in election.profile.options} == instance.alternatives_name


def test_the_first_category_is_approved_and_empty_ballots_count():
    election = read(FILE, "a.cat")
    assert tally(election) == cast(["13", "13", "2", ""])
    assert election.title == "Club: 2026"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1: 2,", "1: 4,", "Line 9: A ballot names “4”"),
        ("1: 2,", "1: 1,", "Line 9: This ballot puts “1” in two categories"),
        ("1: 2,", "-1: 2,", "Line 9: count cannot be negative"),
        ("{1,2,3}", "{1,2", "Line 10: A ballot should look like"),
        ("{},{1,2,3}", "{}", "Line 10: This ballot has 1 categories"),
        ("1: {},{1,2,3}", "", "Line 3: NUMBER VOTERS is 4, but the file holds 3"),
        ("NAME 3", "NAME 2", "Line 7: .* listed twice"),
        ("ALTERNATIVES: 3", "ALTERNATIVES: 999999999", "more than 10000 options"),
    ],
)
def test_a_broken_file_is_refused_with_line_and_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        read(FILE.replace(old, new), "a.cat")
