"""Choosing a file to open or save. It can't delete anything, and asks before it replaces anything."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

from tabletop.client.dialogs import FRAME, Dialog
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.paths import MAPS, user_folder
from tabletop.reading import FileError
from tabletop.render.colours import BAD, MUTED, WARNING
from tabletop.words import printable
lazy from tabletop.client.app import App

_UNSAFE = str.maketrans(dict.fromkeys('<>:"/\\|?*', " "))


def file_name(title: str, suffix: str) -> str:
    """A name that any system will take."""
    return (" ".join(printable(title).translate(_UNSAFE).split())[:60].strip(". ") or "Untitled") + suffix


def when(seconds: float) -> str:
    with suppress(OSError, OverflowError, ValueError):
        return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)).lstrip("0")
    return ""


def ask_for_file(app: App, title: str, shelf: str, suffixes: Iterable[str], then: Callable[[Path], object]) -> None:
    """Starts where the last file for this one of the user's folders came from; else there, or else in Downloads."""
    remembered, key, own = app.prefs.extra, f"{shelf} folder".strip(), user_folder() / shelf

    def chosen(path: Path) -> None:
        then(path)
        remembered[key] = str(path.parent)

    likely = (remembered.get(key), own if any(own.glob("*")) else None, user_downloads_path(), Path.home())
    start = next((Path(str(path)) for path in likely if path and os.path.isdir(str(path))), user_folder())
    app.show(FileDialog(title, start, suffixes, chosen))


def ask_where(app: App, title: str, shelf: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
    """For a new file, starting in this one of the user's folders. Says so once it is written."""

    def chosen(path: Path) -> None:
        write(path)
        app.toast(f"Saved {path.name}", "good")

    app.show(FileDialog(title, user_folder(shelf), [suffix], chosen, file_name(name, suffix)))


@dataclass(frozen=True, slots=True)
class _Listed:
    name: str
    is_folder: bool
    changed: float


class FileDialog(Dialog):
    """With `save_as`, a suggested name, it chooses where to save. What `then` can't do is shown in the dialog."""

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Iterable[str],
        then: Callable[[Path], object],
        save_as: str | None = None,
    ) -> None:
        super().__init__(title, 780)
        self.suffixes = tuple(suffix.lower() for suffix in suffixes)
        self.then = then
        self.saving = save_as is not None
        self.name = save_as or ""
        self.folder = folder
        self.problem = ""
        self._replacing: Path | None = None
        self._listed: list[_Listed] = []
        places = {
            "Your Tabletop files": user_folder(),
            "Home": Path.home(),
            "Documents": user_documents_path(),
            "Downloads": user_downloads_path(),
            "Desktop": user_desktop_path(),
            "Started in": Path(os.curdir),
        } | ({} if self.saving else {"Ready-made": MAPS})
        self._places = {name: path for name, path in places.items() if os.path.isdir(path)}
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        listed = []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    with suppress(OSError):
                        suits = not self.suffixes or entry.name.lower().endswith(self.suffixes)
                        if not entry.name.startswith(".") and (entry.is_dir() or suits):
                            listed.append(_Listed(entry.name, entry.is_dir(), entry.stat().st_mtime))
        except (OSError, ValueError) as error:
            self.problem = f"{folder}: {getattr(error, 'strerror', error)}"
            return
        self._listed = sorted(listed, key=lambda one: (not one.is_folder, one.name.casefold()))
        self.folder, self.problem, self._replacing = Path(os.path.abspath(folder)), "", None

    def body(self, ui: Ui, box: Box) -> None:
        bar = box.row()
        top = "This is the top folder." if self.folder == self.folder.parent else ""
        if ui.tool(bar, "Up a folder", "up", icon_only=True, refusal=top):
            self._enter(self.folder.parent)
        here = printable(self.folder)
        if (typed := ui.text_field(bar, "Folder", here, longest=4000, live=False)) != here:
            self._enter(self._typed(typed))
        ui.entered = False
        middle = box.row(max(120, min(340, ui.window.room[1] - FRAME - 200)), 8)
        places = middle.first(176, 8)
        for name, path in self._places.items():
            if ui.button(places.row(30, 2), name, "folder", selected=path == self.folder, kind="flat", align="left"):
                self._enter(path)
        self._draw_files(ui, middle)
        row = box.row()
        ui.label(row.first(176, 8), "File name", 13, MUTED, align="right")
        name = ui.text_field(row, "File name", self.name, ", ".join(self.suffixes), longest=4000, focus=True)
        if name != self.name:
            self.name, self._replacing, self.problem = name, None, ""
        if self.problem:
            ui.paragraph(box, self.problem, 13, BAD, most=8)
        self._draw_buttons(ui, box.row(34, 0))

    def _draw_files(self, ui: Ui, box: Box) -> None:
        ui.fill(box, WELL, 5)
        listed = self._listed
        if not listed:
            ui.label(box, "No suitable files in this folder", colour=MUTED, align="centre")
        with ui.scope(self.folder):
            for index, row in ui.rows(box.inset(4), "files", len(listed)):
                one = listed[index]
                touch = ui.area(row, one.name)
                ui.highlight(row, touch, not one.is_folder and one.name == self.name)
                row = row.inset(8, 0)
                ui.icon(row.first(18, 8), "folder" if one.is_folder else "file", MUTED, 16)
                ui.label(row.last(130), when(one.changed), 12, MUTED, align="right")
                ui.label(row, printable(one.name))
                if touch.clicked and one.is_folder and not ui.double_click:
                    self._enter(self.folder / one.name)
                elif touch.clicked and not one.is_folder:
                    self.name, self._replacing = one.name, None
                    if touch.double:
                        self._choose()

    def _draw_buttons(self, ui: Ui, row: Box) -> None:
        if path := self._replacing:
            if ui.button(row.last(96, 8), "Keep it"):
                self._replacing = None
            if ui.button(row.last(96, 8), "Replace", kind="danger"):
                self._finish(path)
            ui.label(row, f"{printable(path.name)} is already there. Replace it?", colour=WARNING)
            return
        refusal = "" if self.name.strip() else "Type a name." if self.saving else "Pick a file."
        label = "Save" if self.saving else "Open"
        chosen = ui.button(row.last(96, 8), label, refusal=refusal, kind="primary", submit=True)
        if chosen or (not refusal and ui.hotkey("enter")):
            self._choose()
        if ui.button(row.last(96, 8), "Cancel"):
            self.close()

    def dropped(self, path: Path) -> None:
        if not self.saving:
            self.name = str(path)
            self._choose()

    def _typed(self, text: str) -> Path:
        return self.folder / os.path.expanduser(text.strip().strip('"'))

    def _choose(self) -> None:
        path = self._typed(self.name)
        if os.path.isdir(path):
            self._enter(path)
            self.name = ""
            return
        if self.saving and self.suffixes and not path.name.lower().endswith(self.suffixes):
            path = path.parent / (path.name + self.suffixes[0])
        if self.saving and os.path.lexists(path):
            self._replacing = path
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self._replacing = None
        try:
            self.then(path)
        except (FileError, OSError) as error:
            self.problem = str(error)
        else:
            self.close()
