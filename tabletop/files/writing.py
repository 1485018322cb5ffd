"""Writing a user's files so that a failure loses nothing."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tabletop.paths import is_shipped
from tabletop.reading import refusal


def check_writable(path: str | Path) -> None:
    with _refusing(path):
        target = Path(path).resolve()
        if is_shipped(target):
            raise refusal(path, "this place is part of Tabletop itself; save somewhere else")
        if target.exists() and not target.is_file():
            raise refusal(path, "can't be written: it is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise refusal(path, "can't be written: it is read-only")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Afterwards the file holds either all of the new data or, with a FileError, what it held before."""
    check_writable(path)
    with _refusing(path):
        _replace(Path(path).resolve(), data)  # write through a link, and don't replace it


def numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """Names to try for a new file: `yard.png`, `yard-2.png` and so on."""
    return (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))


@contextmanager
def _refusing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        raise refusal(path, f"can't be written: {getattr(error, 'strerror', None) or error}") from None


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
