"""`pytest --postgresql`: the tests that use a database, on a throwaway PostgreSQL."""

import os
import subprocess
import tempfile
from contextlib import ExitStack

import pytest

from tests import services
from tests.prepared import CMAS, clean_environment


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="run database tests on PostgreSQL")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    """Before Django reads its settings. The processes of xdist inherit the server."""
    if early_config.known_args_namespace.postgresql and "TEST_DATABASE_URL" not in os.environ:
        if not services.installed():
            raise pytest.UsageError("--postgresql needs PostgreSQL and Redis to be installed.")
        stack = ExitStack()
        early_config.add_cleanup(stack.close)
        server = stack.enter_context(services.running_postgresql(durable=False))
        with tempfile.TemporaryDirectory() as folder:
            migrate = [*CMAS, "manage", "--data", folder, "migrate", "--verbosity=0"]
            subprocess.run(migrate, env=clean_environment(DATABASE_URL=server.url), check=True)
        os.environ["TEST_DATABASE_URL"] = server.url
    return (yield)


def uses_database(item):
    fixtures = {"db", "transactional_db"} & set(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


def pytest_collection_modifyitems(config, items):
    def belongs(item):
        if not config.getoption("postgresql"):
            return not item.get_closest_marker("postgresql_only")
        if item.get_closest_marker("sqlite_only"):
            return False
        return uses_database(item) or item.get_closest_marker("postgresql_only")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)
