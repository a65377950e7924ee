"""A test client for walks of thousands of requests, most of which are turned away."""

from contextlib import contextmanager
from copy import copy

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.http import Http404, HttpResponse
from django.test.client import Client, ClientHandler

REFUSALS = {PermissionDenied: 403, Http404: 404}
SHOWN_IN_THE_MASTHEAD = ("membership", "organisation", "is_staff_page")


class Walker(Client):
    """Every middleware, guard and view runs as ever. Two things that would only repeat do not:
    Django's look-up of who is signed in, and drawing a 403 or 404 page that was drawn before.
    """

    def __init__(self, user=None):
        super().__init__()
        if user:
            self.force_login(user)
        self.handler = _Handler(user)

    @contextmanager
    def undone(self):
        """Nothing is kept, in the database or in cookies."""
        cookies = copy(self.cookies)
        with undone():
            yield
        self.cookies = cookies


@contextmanager
def undone():
    """Yields the statements that run inside it.

    Reading alone is not rolled back: once a test has closed a vote, which makes a table, SQLite
    would parse the whole schema again after each rollback.
    """
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield statements
        if any_writes(statements) or connection.run_on_commit:
            transaction.set_rollback(True)


def any_writes(statements):
    return not all(sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")) for sql in statements)


class _Handler(ClientHandler):
    def __init__(self, user):
        super().__init__(enforce_csrf_checks=False)
        self._user, self._drawn = user and type(user).objects.get(pk=user.pk), set()

    def get_response(self, request):
        if self._user:
            request._cached_user = copy(self._user)  # Where Django's middleware keeps it.
        return super().get_response(request)

    def process_exception_by_middleware(self, exception, request):
        if status := REFUSALS.get(type(exception)):
            page = status, *(hasattr(request, name) for name in SHOWN_IN_THE_MASTHEAD)
            if page in self._drawn:
                return HttpResponse(status=status)
            self._drawn.add(page)
        return super().process_exception_by_middleware(exception, request)
