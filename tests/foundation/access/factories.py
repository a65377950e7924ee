from itertools import count

from foundation.access.models import Membership, Organisation, User
from foundation.access.permissions import Role

PASSWORD = "plum kettle harbour"
_numbers = count(1)


def make_organisation(**fields):
    number = next(_numbers)
    defaults = {"name": f"Town {number}", "slug": f"town-{number}", "timezone": "Europe/Warsaw"}
    return Organisation.objects.create(**defaults | fields)


def make_member(organisation, role=Role.ORGANISER):
    user = User.objects.create_user(f"person{next(_numbers)}@example.org", PASSWORD)
    Membership.objects.create(user=user, organisation=organisation, role=role)
    return user
