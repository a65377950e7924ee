import os
from base64 import b32encode
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

from django.db import connection
from django.test import Client

from foundation.access import second_factor
from foundation.access.models import Membership, Organisation, User
from foundation.access.permissions import Role
from foundation.messages import InputError

PASSWORD = "plum kettle harbour"
_numbers = count(1)


def make_organisation(**fields):
    number = next(_numbers)
    defaults = {"name": f"Town {number}", "slug": f"town-{number}", "timezone": "Europe/Warsaw"}
    return Organisation.objects.create(**defaults | fields)


def make_member(organisation, role=Role.ORGANISER):
    # Browser tests fill one database from several processes.
    email = f"person{next(_numbers)}.{os.getpid()}@example.org"
    user = User.objects.create_user(email, PASSWORD)
    Membership.objects.create(user=user, organisation=organisation, role=role)
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def give_second_factor(user):
    """Returns the recovery codes. The key is the one in RFC 6238's examples."""
    codes = second_factor.new_recovery_codes()
    second_factor.turn_on(user, b32encode(b"12345678901234567890").decode(), 0, codes)
    return codes


def at_once(*calls):
    """Each call's result, or its InputError, from threads that start together."""
    ready = Barrier(len(calls))

    def run(call):
        ready.wait()
        try:
            return call()
        except InputError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
