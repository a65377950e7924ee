import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.formats import read_election, read_path
from foundation.messages import InputError
from foundation.tables.text import MAX_FILE_BYTES

SAMPLES = {
    "a.pb": "META\nkey;value\nbudget;9\nvote_type;ordinal\nmax_length;2\nmax_sum_cost;5\n"
    "PROJECTS\nproject_id;cost;score\n1;5;3\n2;4;1\nVOTES\nvoter_id;vote\n1;1,2\n2;1\n",
    "a.cat": "# NUMBER ALTERNATIVES: 2\n# NUMBER VOTERS: 3\n2: 1,2\n1: {1,2},{}\n",
    "a.abc.yaml": "profile: [[0, 1], [1]]\nvoter_weights: [1, 2]\nnum_cand: 2\ncommitteesize: 1\n",
    "grid.csv": "id,weight,Rank [A],Rank [B]\n1,1,1,2\n2,2,,1\n",
    "list.csv": 'id,Choices\n1,"Park, Pool"\n2,Park\n3,"Pool, Zoo, with bears"\n',
}


def test_an_oversized_file_is_refused_by_its_size(tmp_path):
    path = tmp_path / "BIG.PB"
    path.write_text(SAMPLES["a.pb"])
    assert read_path(path).profile.voters == 2
    with path.open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match=r"too big.* 100 MB"):
        read_path(path)


def test_a_missing_file_or_an_unknown_kind_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        read_path(tmp_path / "absent.pb")
    with pytest.raises(InputError, match=r"must end in one of: \.pb"):
        read_election(b"%PDF", "votes.pdf")


def test_reading_pabulib_loads_no_other_formats_libraries():
    script = (
        "import sys; from elections.engine.formats import read_election;"
        f"read_election({SAMPLES['a.pb'].encode()!r}, 'a.pb'); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"yaml", "python_calamine", "pandas", "django", "numba"}


@pytest.mark.parametrize("filename", SAMPLES)
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(filename, data):
    text = SAMPLES[filename]
    assert read_election(text.encode(), filename).profile.voters > 1
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 12))
        text = text[:start] + data.draw(st.text(',;:"\n {}[]-./019e²%*x', max_size=3)) + text[end:]
    with suppress(InputError):
        read_election(text.encode(), filename)
