"""Asking before a picture that a file merely named goes into something that may be handed on."""

from collections.abc import Callable
from typing import Literal

from tabletop.client.dialogs import Question
from tabletop.files.choosing import choose_pictures, withheld_pictures
from tabletop.words import counted, printable
lazy from tabletop.client.app import App
lazy from tabletop.files.choosing import Pictured

Written = Literal["map", "encounter", "save", "print", "report"]


def ask_about_pictures(app: App, into: Written, then: Callable[[], object], *subjects: Pictured) -> None:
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
    without = f"is made without {it}" if into in ("print", "report") else f"still shows {it}, on this computer only"
    lines = [
        f"If you include {it}, anyone who gets the {into} can see {it}.",
        f"If you leave {it} out, the {into} {without}.",
        "",
        f"A file that you opened takes {it} from your computer:",
        *(f"{printable(path.name)}, in {printable(path.parent)}" for path in paths),
    ]
    answers = [(f"Leave {it} out", then), (f"Include {it}", include)]
    app.show(Question(f"Include {what} in the {into}?", "\n".join(lines), answers))
