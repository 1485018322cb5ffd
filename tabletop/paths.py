"""Where our own files and the user's files live."""

import os
from collections.abc import Collection
from contextlib import suppress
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


def newest_first(folder: str, pattern: str, but_not: Collection[Path] = ()) -> list[tuple[float, Path]]:
    """The matching files in one of the user's folders, with when each was changed, except those in these folders."""
    found = []
    for path in user_folder(folder).glob(pattern):
        with suppress(OSError):  # another window may have just removed it
            found += [] if path.parent in but_not else [(path.stat().st_mtime, path)]
    return sorted(found, reverse=True)


def is_shipped(path: Path) -> bool:
    """Whether a file is part of the installed product, which we never write into."""
    return any(path.resolve().is_relative_to(folder) for folder in (PACKAGE, MAPS, ASSETS))
