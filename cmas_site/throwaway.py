"""A site that lasts as long as one command."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from cmas_site.data_folder import DataFolder
from cmas_site.starting import set_up_django


@contextmanager
def throwaway_site() -> Iterator[None]:
    """With no tables yet. Like the demo, it never takes a real site's database or mail server."""
    with tempfile.TemporaryDirectory(prefix="cmas-") as path:
        folder = DataFolder.for_demo(Path(path))
        folder.claim(demo=True)
        set_up_django(folder)
        connection.settings_dict["OPTIONS"]["init_command"] = (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
        )
        try:
            yield
        finally:
            connection.close()
