"""A new database is made in one step. What the migrations make, step by step, is the truth."""

import shutil
from contextlib import ExitStack

import pytest
from django.db import migrations
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from cmas_site.backups.postgresql import further
from foundation import schema
from tests.prepared import empty_database
from tests.services import new_database


@pytest.fixture
def open_database(django_db_blocker, tmp_path):
    with django_db_blocker.unblock(), ExitStack() as stack:
        yield lambda url="", name="": stack.enter_context(further(url, tmp_path / name))


def described(database):
    """Without the order of columns, and the names that Django looks up rather than relies on."""
    read, found = database.introspection, {}
    with database.cursor() as cursor:
        for table in read.table_names(cursor):
            columns = {c.name: c for c in read.get_table_description(cursor, table)}
            rules = [
                repr(sorted((rule | {"definition": None}).items()))
                for rule in read.get_constraints(cursor, table).values()
            ]
            cursor.execute(f"SELECT count(*) FROM {table}")
            found[table] = (columns, sorted(rules), cursor.fetchone())
    return found | {"applied": set(MigrationLoader(database).applied_migrations)}


@pytest.mark.sqlite_only
def test_a_new_sqlite_database_is_as_the_migrations_make_it(open_database, tmp_path):
    shutil.copyfile(empty_database(), tmp_path / "migrated")
    new = open_database(name="new")
    schema.migrate(new)
    assert described(new) == described(open_database(name="migrated"))


@pytest.mark.postgresql_only
def test_a_new_postgresql_database_is_as_the_migrations_make_it(open_database):
    new = open_database(new_database())
    schema.migrate(new)
    assert described(new) == described(open_database(new_database(migrated=True)))


@pytest.mark.sqlite_only
def test_a_failure_leaves_no_table(open_database, monkeypatch):
    monkeypatch.setattr(MigrationExecutor, "record_migration", lambda *_: 1 / 0)
    new = open_database(name="new")
    with pytest.raises(ZeroDivisionError):
        schema.migrate(new)
    assert new.introspection.table_names() == []


def test_no_migration_has_sql_that_a_new_database_would_miss():
    unseen = (migrations.RunSQL, migrations.SeparateDatabaseAndState)
    steps = [
        op for each in MigrationLoader(None).disk_migrations.values() for op in each.operations
    ]
    assert steps
    assert not [step for step in steps if isinstance(step, unseen)]
