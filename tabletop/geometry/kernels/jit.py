"""How the kernels are compiled and cached."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.extending import register_jitable

from tabletop.geometry import rays


@cache
def _version(folder: Path) -> int:
    """Of the sources that a kernel in this folder may draw on: its neighbours, and those of sight."""
    sources = {Path(rays.__file__), *Path(__file__).parent.glob("*.py"), *folder.glob("*.py")}
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(sources)))


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Lets kernels call a function."""
    register_jitable(error_model="numpy")(function)
    return function


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """A helper for hot loops. It makes no arrays, so needn't count references to those that it is given."""
    register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function)
    return function


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiles on first call. numba caches beside the package or, if that is read-only, in the user's cache."""
    # numba notices changes only to a kernel's own file, but it files the result under this name.
    function.__qualname__ += f"_{_version(Path(function.__code__.co_filename).parent):08x}"
    try:
        compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # nowhere at all to write
        compiled = numba.njit(nogil=True, error_model="numpy")(function)
    return cast(Function, compiled)


inner(rays.passage)
inner(rays.blocked)
