import pytest
from abcvoting import fileio
from abcvoting.preferences import Profile, Voter

from elections.engine.formats import read_path
from foundation.messages import InputError
from tests.elections.engine.formats.reading import cast, notes, read, tally
from tests.shared_data import ELECTIONS, needs_shared_data


@needs_shared_data
@pytest.mark.parametrize("path", sorted(ELECTIONS.glob("abc/*.yaml"))[::10], ids=lambda p: p.stem)
def test_published_files_read_as_abcvoting_reads_them(path):
    profile, seats, *_rest = fileio.read_abcvoting_yaml_file(str(path))
    election = read_path(path)
    assert (election.seats, len(election.profile.options)) == (seats, profile.num_cand)
    assert tally(election) == cast(map(str, voter.approved) for voter in profile)


def test_weights_written_by_abcvoting_count_as_voters(tmp_path):
    profile, path = Profile(4), tmp_path / "weighted.abc.yaml"
    profile.add_voters([Voter([0, 1], weight=3), Voter([2])])
    fileio.write_abcvoting_instance_to_yaml_file(str(path), profile, committeesize=2)
    election = read_path(path)
    assert (election.profile.votes, election.seats) == ((3, 3, 1, 0), 2)


def test_fractional_weights_keep_their_proportions():
    election = read("profile: [[0], [1]]\nvoter_weights: [0.5, 2]", "a.abc.yaml")
    assert (election.profile.votes, election.seats) == ((1, 4), None)
    assert "counts as 2 voters" in notes(election)


def test_a_tag_is_never_acted_on():
    text = "profile: [[0]]\ndescription: !!python/name:os.getcwd text"
    assert read(text, "a.abc.yaml").title == "text"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("num_cand: 2\nprofile:\n- [0]\n- [2]", "Line 4: A ballot names “2”"),
        ("profile: [[-1]]", "Line 1: A ballot names “-1”"),
        ("profile: [0, 1]", "Line 1: In profile, a list is needed"),
        ("profile: [[0]]\nvoter_weights: [1, 2]", "Line 2: There are 1 ballots, but 2"),
        ("profile: [[0]]\nvoter_weights: [-1]", "Line 2: voter_weights cannot be negative"),
        ("profile: [[0]]\nvoter_weight: [2]", "Line 2: “voter_weight” is not one of"),
        ("profile: [[0]]\nprofile: [[1]]", "Line 2: “profile” is listed twice"),
        ("profile: [[0]]\nnum_cand: 999999999", "more than 10000 options"),
        ("compute: &a [1, 1]\nprofile: [*a, *a]", "Line 2: YAML aliases"),
        ("profile: " + "[" * 50 + "]" * 50, "Line 1: Lists are nested"),
        ("profile: " + "[" * 100_000, "Line 1: .* nest"),
        ("profile: [[0], [1", "not valid YAML"),
        ("profile: []", "no ballots"),
        ("- 1", "with a “profile”"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_file_is_refused_with_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text, "a.abc.yaml")
