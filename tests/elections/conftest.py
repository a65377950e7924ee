import pytest

from tests.elections.shortcuts import (  # noqa: F401
    abcvoting_counts_in_this_process,
    without_exports,
)


@pytest.fixture
def vote(db):
    # Imported here, so that the engine's tests below this folder need no Django.
    from tests.elections.factories import Vote

    return Vote()
