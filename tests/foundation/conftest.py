import pytest

from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation, signed_in


@pytest.fixture
def town(db):
    return make_organisation(slug="town", name="Town")


@pytest.fixture
def owner(town):
    return make_member(town, Role.OWNER)


@pytest.fixture
def as_owner(owner):
    return signed_in(owner)
