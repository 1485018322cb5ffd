"""Picture files: checked before they are trusted, and written beside the file that names them."""

import base64
import io
import warnings
from pathlib import Path

lazy from PIL import ExifTags, Image, UnidentifiedImageError

from tabletop.files.nearby import beside
from tabletop.files.writing import numbered, write_atomically
from tabletop.reading import MB, FileError, read_bytes

PICTURE_LIMIT = 200 * MB
MOST_PIXELS = 128_000_000
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations


class TooLarge(ValueError):
    pass


def check_picture(data: bytes) -> tuple[str, tuple[int, int]]:
    """The picture's file suffix and its size in pixels, the right way up; or a ValueError."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
        size = image.size
        if size[0] * size[1] > MOST_PIXELS:
            raise Image.DecompressionBombError
        if "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
            size = size[1], size[0]
        if image.format in ("JPEG", "MPO"):  # no checksums, but an eighth-size decode is quick
            image.draft("L", (1, 1))
            image.load()
        else:
            image.verify()
    except Image.DecompressionBombError:
        raise TooLarge(f"the picture has over {MOST_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise ValueError("not a PNG, JPEG or WebP picture") from None
    except OSError, SyntaxError, ValueError, IndexError:
        raise ValueError("the picture is damaged or cut off") from None
    return _SUFFIXES[image.format or ""], size


def decode_picture(text: str) -> bytes:
    if len(text) * 3 // 4 > PICTURE_LIMIT:
        raise TooLarge(f"the picture is over {PICTURE_LIMIT // MB} MB")
    try:
        return base64.b64decode(text)
    except ValueError:
        raise ValueError("the picture is damaged: it is not valid base64") from None


def read_picture(folder: Path, name: str) -> bytes:
    try:
        return read_bytes(beside(folder, name), PICTURE_LIMIT)
    except FileError as error:
        raise ValueError(f"{name!r}: {error.faults[0].cause}") from None


def write_picture(data: bytes, map_path: Path) -> str:
    """Puts the picture beside a map, under a name that no other file has, and returns that name."""
    suffix, _ = check_picture(data)
    paths = numbered(map_path.parent, map_path.stem.strip().replace("\\", "-"), suffix)
    while True:
        path = next(paths)
        if path == map_path or path.is_symlink():
            continue
        if not path.exists():
            write_atomically(path, data)
            return path.name
        if path.is_file() and path.stat().st_size == len(data) and read_bytes(path, len(data)) == data:
            return path.name
