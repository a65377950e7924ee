import pytest

from tests.elections.voters.provider import running_provider


@pytest.fixture
def provider(settings):
    settings.INTERNAL_SIGN_IN_HOSTS = ["127.0.0.1"]
    with running_provider() as provider:
        yield provider
