import numpy as np
from hypothesis import strategies as st

from elections.engine.profile import Profile


def table(options, *ballots):
    return np.array([[option in ballot for option in options] for ballot in ballots])


def profile_of(approvals):
    ids = [str(column) for column in range(approvals.shape[1])]
    return Profile.of(ids, ([str(c) for c in np.flatnonzero(row)] for row in approvals))


@st.composite
def polls(draw):
    """Blocs with some noise, for ties and cohesive groups; some fill more than one word of bits."""
    lots = np.random.default_rng(draw(st.integers(0, 10**6)))
    voters, options = draw(st.sampled_from([1, 4, 6, 12, 63, 64, 130])), draw(st.integers(2, 8))
    blocs = lots.random((draw(st.integers(1, 6)), options)) < lots.uniform(0.1, 0.7)
    noise = lots.random((voters, options)) < draw(st.sampled_from([0, 0.1]))
    return blocs[lots.integers(len(blocs), size=voters)] ^ noise, draw(st.integers(1, options))
