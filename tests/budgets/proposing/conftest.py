import pytest

from tests.budgets.factories import make_citizen, make_process
from tests.budgets.proposing.helpers import citizen_client


@pytest.fixture
def process(db):
    return make_process()


@pytest.fixture
def ada(process):
    return make_citizen(process.organisation, "ada@example.org")


@pytest.fixture
def browser(ada):
    return citizen_client(ada)
