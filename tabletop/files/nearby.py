"""Files that another file names."""

from pathlib import Path


def beside(folder: Path, name: str) -> Path:
    """A stranger's file must not pull in files from elsewhere, so links are followed before the check."""
    try:
        path = (folder / name.replace("\\", "/")).resolve()
    except OSError, RuntimeError, ValueError:
        raise ValueError(f"{name!r} can't be read") from None
    if not path.is_relative_to(folder.resolve()):
        raise ValueError(f"{name!r} must lie in or under this file's own folder")
    return path
