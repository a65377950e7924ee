"""Take a site from SQLite to PostgreSQL. Its key and files stay in the data folder."""

import os

from cmas_site import folder_locks
from cmas_site.backups import postgresql
from cmas_site.backups.making import system_errors_explained
from cmas_site.backups.rows import copy_rows
from cmas_site.data_folder import DataFolder
from cmas_site.database_settings import is_postgresql
from foundation.messages import InputError


def move(folder: DataFolder) -> dict[str, int]:
    """Gives the number of rows by table."""
    url = os.environ.get("DATABASE_URL", "")
    if not is_postgresql(url):
        raise InputError("Set DATABASE_URL to the PostgreSQL database that is to hold the site.")
    if not folder.database.exists():
        raise InputError("%(path)s holds no site. Name one with --data.", path=folder.path)
    if folder.is_on_postgresql:
        raise InputError("The site in %(path)s has moved already.", path=folder.path)
    os.umask(0o077)
    folder.claim(demo=False)
    with (
        system_errors_explained(),
        folder_locks.stopped(folder),
        postgresql.beside_sqlite(url, folder) as (sqlite, server),
    ):
        from foundation.access.models import Organisation, User

        postgresql.migrate(sqlite)
        postgresql.migrate(server)
        if any(
            model._default_manager.using(server.alias).exists() for model in (User, Organisation)
        ):
            raise InputError("The database in DATABASE_URL holds a site already. Use an empty one.")
        rows = copy_rows(sqlite, server)
        folder.mark_as_on_postgresql()
        postgresql.pair_afresh(server, folder)
    return rows
