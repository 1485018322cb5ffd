"""How a file names a picture. docs/files.md#pictures says why there are three ways.

With its SHA-256, the picture is the author's own. Without, it is withheld until the user chooses it. A withheld one
that is out of the file's reach goes by a local name, which means nothing on another computer.
"""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from tabletop.board.picture import Unproven, is_withheld
from tabletop.files.nearby import beside
from tabletop.files.pictures import PICTURE_LIMIT, check_picture, read_picture, write_picture
from tabletop.files.writing import write_atomically
from tabletop.paths import user_folder
from tabletop.reading import MB, FileError, read_bytes

NOTES = "local-pictures"  # among the user's folders: for each local name, a file that holds the picture's path
_LOCAL = re.compile(r"local:([0-9a-f]{32})")


def _digest(text: str) -> str:
    if not re.fullmatch(r"([0-9a-fA-F]{64})?", text):
        raise ValueError("must be the picture's SHA-256, in 64 hexadecimal digits")
    return text.lower()


Digest = Annotated[str, AfterValidator(_digest)]


def digest_of(data: bytes) -> str:
    """A withheld picture has none to give: whoever learnt it could pass the picture off as theirs."""
    return "" if is_withheld(data) else sha256(data).hexdigest()


def picture_named(name: str, folder: Path | None, digests: Collection[str] = ()) -> bytes | None:
    """The checked picture, or a ValueError. None for a local name that leads nowhere on this computer."""
    if local := _LOCAL.fullmatch(name):
        with suppress(OSError, FileError, ValueError):
            path = Path(os.fsdecode(read_bytes(user_folder(NOTES) / local[1], MB)))
            check_picture(data := read_bytes(path, PICTURE_LIMIT))
            return unproven(data, path)
        return None
    if folder is None:
        raise ValueError("a save can't name a picture file")
    check_picture(data := read_picture(folder, name))
    return data if any(digests) and digest_of(data) in digests else unproven(data, beside(folder, name))


def unproven(data: bytes, path: Path) -> Unproven:
    picture = Unproven(data)
    picture.path = path
    return picture


def add_token_picture(
    pictures: dict[str, bytes], key: str, name: str, folder: Path | None, digests: Collection[str] = ()
) -> None:
    """A save holds them all, so together they are held to one picture's limit."""
    if sum(map(len, pictures.values())) > PICTURE_LIMIT:
        raise ValueError(f"the token pictures come to over {PICTURE_LIMIT // MB} MB")
    if data := picture_named(name, folder, digests):
        pictures[key] = data


def name_for(data: bytes, path: Path, typed: str = "") -> str:
    """How the file at `path` is to name a picture: as `typed` if that is still it, or else by a copy beside it.

    A withheld picture is never copied.
    """
    names = [typed]
    with suppress(ValueError):
        names += [data.path.relative_to(path.parent.resolve()).as_posix()] if is_withheld(data) else []
    for name in filter(None, names):
        with suppress(ValueError):
            if read_picture(path.parent, name.strip()) == data:
                return name
    return local_name(data) if is_withheld(data) else write_picture(data, path)


def local_name(picture: Unproven) -> str:
    """It gives away neither the picture's path nor its digest."""
    path = os.fsencode(picture.path)
    key = sha256(path + sha256(picture).digest()).hexdigest()[:32]
    with suppress(OSError, FileError):  # the work is worth saving even if its picture won't be found again
        if not (note := user_folder(NOTES) / key).exists():
            write_atomically(note, path)
    return f"local:{key}"
