"""Finding staging work that was never saved. The menu imports this, so it loads nothing heavy."""

from __future__ import annotations

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.client.dialogs import Question
from tabletop.client.file_dialog import when
from tabletop.paths import newest_first

if TYPE_CHECKING:
    from tabletop.client.app import App
    from tabletop.client.staging.screen import StagingScreen

DRAFTS = "unsaved-encounters"  # a folder in it for each, to hold its pictures too


def unsaved_work(but_not: Collection[Path] = ()) -> list[tuple[float, Path]]:
    """Safety copies, newest first, except in these folders."""
    return newest_first(DRAFTS, "*/*.toml", but_not)


def recovered(app: App, path: Path) -> StagingScreen:
    from tabletop.client.staging.screen import StagingScreen
    from tabletop.files.encounters import load_encounter

    return StagingScreen(app, load_encounter(path, unfinished=True), recovered=path)


def discard(path: Path) -> None:
    shutil.rmtree(path.parent, ignore_errors=True)


def offer_unsaved_work(app: App) -> None:
    """Asks about the newest. The others are listed when staging opens."""
    if found := unsaved_work():
        changed, path = found[0]
        text = f"The encounter “{path.stem}” has work that was never saved ({when(changed)})."
        answers = [("Carry on", lambda: app.push(recovered(app, path))), ("Not now", None)]
        app.show(Question("Unsaved work", text, [*answers, ("Discard it", lambda: discard(path))], cancel=False))
