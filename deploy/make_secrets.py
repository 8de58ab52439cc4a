"""Generates the compose stack's secrets on its first start, and keeps them on later ones.

Each folder is a volume that only the services which need it mount. That is what keeps the files
private, since their readers' uids differ from one image to another.

It first checks .env, since compose itself drops any name that its file does not list.
"""

import os
import secrets
import sys
from pathlib import Path
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured

from kavra_platform.cli.env_file import unused_by_compose


def write(path: Path, text: str) -> None:
    """All or nothing: half a password would be kept for good."""
    partial = path.with_suffix(".part")
    with partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.chmod(0o644)
    partial.replace(path)


def kept_secret(path: Path, prefix: str = "") -> str:
    if not path.exists():
        write(path, prefix + secrets.token_hex(32))
    return path.read_text(encoding="utf-8").removeprefix(prefix).strip()


def main(root: Path) -> None:
    kept_secret(root / "app/secret_key")
    postgres = quote(kept_secret(root / "postgres/password"), safe="")
    redis = quote(kept_secret(root / "redis/redis.conf", prefix="requirepass "), safe="")
    write(root / "app/database_url", f"postgres://kavra:{postgres}@postgres:5432/kavra")
    write(root / "app/broker_url", f"redis://:{redis}@redis:6379/0")


def check_settings(project: Path) -> None:
    try:
        for name in unused_by_compose(project):
            print(f"Warning: {name} in .env has no effect under compose.", file=sys.stderr)
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    # As where root may not read the folder. The stack needs nothing else from it.
    except PermissionError as error:
        print(f"Warning: .env was not checked: {error.strerror}.", file=sys.stderr)


if __name__ == "__main__":
    check_settings(Path(sys.argv[2]))
    main(Path(sys.argv[1]))
