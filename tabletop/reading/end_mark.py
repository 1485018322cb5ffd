"""TOML cut off between two entries is still TOML. So a file that we write promises an end mark, in a comment."""

import re

from tabletop.reading.faults import Source, refusal

END = "# End of file."
PROMISE = f'# Written by Tabletop. If no line says "{END}", this copy has been cut off.'
_END, _PROMISE = (re.compile(rf"{re.escape(line)}[ \t\r]*+(?:\n|\Z)") for line in (END, PROMISE))
_EITHER = re.compile(rf"(?m)^[ \t]*{_PROMISE.pattern}|(?:^\n)?^[ \t]*{_END.pattern}")


def promises_end(text: str) -> bool:
    return bool(_PROMISE.search(text))


def check_whole(text: str, source: Source) -> None:
    """The mark may be anywhere, so that entries can be typed in after it."""
    if promises_end(text) and not _END.search(text):
        cause = f"the file is cut off: it lacks the line {END!r}; if nothing else is missing, add that line"
        raise refusal(source, cause, "end of file")


def marked(text: str) -> str:
    return f"{PROMISE}\n{text}\n{END}\n"


def unmarked(text: str) -> str:
    return _EITHER.sub("", text) if promises_end(text) else text
