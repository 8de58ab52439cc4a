"""The real settings, kept away from the data and services of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("KAVRA_") and not _name.endswith(("_IMAGE", "_REQUIRE", "_SCREENSHOTS")):
        del os.environ[_name]
os.environ["KAVRA_HOME"] = _home = tempfile.mkdtemp(prefix="kavra-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
if _on_postgres := os.environ.get("TESTS_ON_POSTGRES"):
    # conftest.py starts the server, and fills in its port.
    os.environ["KAVRA_DATABASE_URL"] = "postgres://kavra@127.0.0.1:1/postgres"

from kavra_platform.settings import *  # noqa: E402, F403
from kavra_platform.settings import DATABASES  # noqa: E402

# Each Site has a database of its own.
os.environ.pop("KAVRA_DATABASE_URL", None)
# For SQLite a file, since threads share it.
DATABASES["default"]["TEST"] = {"NAME": "postgres" if _on_postgres else f"{_home}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
