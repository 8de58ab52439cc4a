"""The registry of figures: each package here is one, and names its class `FIGURE`."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from .figure import Figure

HERE = Path(__file__).parent


@cache
def figure_folders() -> dict[str, Path]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name.replace("_", "-"): HERE / name for name in names}


@cache
def figure_types() -> dict[str, type[Figure]]:
    return {
        name: import_module(f"{__name__}.{at.name}").FIGURE for name, at in figure_folders().items()
    }


def static_folders() -> dict[str, Path]:
    """The figures' static folders, by their URL prefix under /static/."""
    folders = {"shared": HERE, **figure_folders()}
    return {f"figures/{name}": folder / "static" for name, folder in folders.items()}
