"""The real settings on a throwaway data folder, with jobs run in the test's own process."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="cmas-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["CMAS_DATA"] = _folder
for _name in (
    "URL",
    "LOCAL_URL",
    "EMAIL_URL",
    "SECRET_KEY",
    "TRUSTED_PROXIES",
    "INTERNAL_SIGN_IN_HOSTS",
):
    os.environ.pop(f"CMAS_{_name}", None)
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")  # See on_postgresql.py.
# Test processes already fill every core, where a library's idle threads would only spin.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

from cmas_site.settings import *  # noqa: E402, F403
from cmas_site.settings import DATABASES, TASKS  # noqa: E402

if os.environ.pop("DATABASE_URL"):
    DATABASES["default"]["TEST"] = {"TEMPLATE": DATABASES["default"]["NAME"]}
else:
    # A file rather than memory, so that threads in race tests lock as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    # One connection serves every test, so it meets every statement.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 5000
TASKS = {"default": TASKS["default"] | {"BACKEND": "tests.job_backend.OnCommitBackend"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each new test client would list every static file.
WHITENOISE_AUTOREFRESH = True
# Tests have no worker to take over a slow second count.
SECOND_COUNT_PATIENCE = 600.0
