import os
from datetime import timedelta

import pytest

from foundation.access.permissions import Permission
from foundation.files import actions
from foundation.files.models import folder


@pytest.fixture
def store(town, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path

    def store(write=lambda file: file.write(b"abc"), label="a", **options):
        needs = Permission.VIEW_RESULTS
        return actions.store(town, label, "Łódź.csv", write, permission=needs, **options)

    return store


def test_a_file_is_private_and_comes_back_whole(store, as_owner):
    file = store()
    response = as_owner.get(file.get_absolute_url())
    assert (response.getvalue(), file.size, file.path.stat().st_mode & 0o777) == (b"abc", 3, 0o600)
    assert file.sha256.startswith("ba7816bf8f01cfea")  # FIPS 180-2's first example.
    assert response["Content-Disposition"].startswith("attachment")


def test_a_failed_write_keeps_the_old_file_and_a_good_one_replaces_it(store, town):
    old = store()
    with pytest.raises(ZeroDivisionError):
        store(lambda file: file.write(b"half") / 0)
    assert (actions.find(town, "a"), list(folder().iterdir())) == (old, [old.path])
    new = store()
    assert (actions.find(town, "a"), list(folder().iterdir())) == (new, [new.path])


def test_expired_and_abandoned_files_go_and_others_stay(store, as_owner):
    expired, kept = store(keep=timedelta(0)), store(label="b", keep=None)
    assert as_owner.get(expired.get_absolute_url()).status_code == 404
    for name in ("abandoned", "being-written"):
        (folder() / name).touch()
    for path in (folder() / "abandoned", kept.path):
        os.utime(path, (0, 0))
    actions.delete_expired()
    assert {path.name for path in folder().iterdir()} == {kept.path.name, "being-written"}
