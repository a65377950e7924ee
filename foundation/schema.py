"""Bring a database up to this version."""

from django.core.management import call_command
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor


def migrate(database: Database) -> None:
    executor = MigrationExecutor(database)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not plan:
        return
    if not database.introspection.table_names():
        # Replaying the steps builds the models anew for each, which takes twenty times as long.
        # tests/foundation/test_schema.py fails once a migration does more than describe tables.
        with database.schema_editor() as editor:
            for model in executor.loader.project_state().apps.get_models():
                if model._meta.can_migrate(database):
                    editor.create_model(model)
            editor.create_model(executor.recorder.Migration)
            for migration, _ in plan:
                executor.record_migration(migration.app_label, migration.name)
    call_command("migrate", database=database.alias, verbosity=0, interactive=False)
