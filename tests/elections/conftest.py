import pytest


@pytest.fixture
def vote(db):
    # Imported here, so that the engine's tests below this folder need no Django.
    from tests.elections.factories import Vote

    return Vote()
