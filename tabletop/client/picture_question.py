"""Asking before a picture that a file merely named goes into something that may be handed on."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tabletop.client.dialogs import Question
from tabletop.files.choosing import choose_pictures, withheld_pictures
from tabletop.words import counted, printable

if TYPE_CHECKING:
    from tabletop.client.app import App
    from tabletop.files.choosing import Pictured


def ask_about_pictures(app: App, then: Callable[[], object], *subjects: Pictured) -> None:
    """Goes straight on if nothing is withheld."""
    paths = sorted({picture.path for subject in subjects for picture in withheld_pictures(subject)})
    if not paths:
        then()
        return

    def include() -> None:
        for subject in subjects:
            choose_pictures(subject)
        then()

    what, it = ("this picture", "it") if len(paths) == 1 else (f"these {counted(len(paths), 'picture')}", "them")
    lines = [
        f"A file that you opened names {what} on your computer. Include {it} only if others may see {it}.",
        "",
        *(f"{printable(path.name)}, in {printable(path.parent)}" for path in paths),
    ]
    app.show(Question(f"Include {what}?", "\n".join(lines), [(f"Leave {it} out", then), (f"Include {it}", include)]))
