"""Where our own files and the user's files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries maps/ and assets/ inside the package; a checkout keeps them beside it.
_ROOT = PACKAGE if (PACKAGE / "maps").is_dir() else PACKAGE.parent
MAPS = _ROOT / "maps"
ENCOUNTERS = MAPS / "encounters"
ASSETS = _ROOT / "assets"


def user_folder(name: str = "") -> Path:
    """A folder for the user's own files, made if need be. `TABLETOP_HOME` moves them all."""
    folder = Path(os.environ.get("TABLETOP_HOME") or user_data_path("tabletop", appauthor=False)) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def is_shipped(path: Path) -> bool:
    """Whether a file is part of the installed product, which we never write into."""
    return any(path.resolve().is_relative_to(folder) for folder in (PACKAGE, MAPS, ASSETS))
