"""Watching or saving one game of a playtest. Nothing was kept of it, but its seed plays it again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletop.client.app import App
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.picture_question import ask_about_pictures
from tabletop.files.saves import SUFFIX, load_game
from tabletop.files.writing import write_atomically
from tabletop.lab.playtest import Playtest
from tabletop.lab.simulation import PlaytestJob, save_name
from tabletop.paths import user_folder
lazy from tabletop.client.replay import ReplayScreen


@dataclass(frozen=True)
class _Rerun:
    job: PlaytestJob
    folder: TemporaryDirectory[str]
    save: Path
    then: Callable[[Path], None]


class Replays:
    def __init__(self, app: App) -> None:
        self.app = app
        self._rerun: _Rerun | None = None

    @property
    def busy(self) -> bool:
        return self._rerun is not None

    def watch(self, playtest: Playtest, number: int) -> None:
        self._play(playtest, number, lambda save: self.app.push(ReplayScreen(self.app, load_game(save))))

    def save(self, playtest: Playtest, number: int) -> None:
        def keep(path: Path, save: Path) -> None:
            write_atomically(path, save.read_bytes())
            self.app.toast(f"Saved {path.name}", "good")

        def chosen(path: Path) -> None:
            self._play(playtest, number, partial(keep, path))

        board = playtest.encounter.board
        name = file_name(f"{board.name or 'Playtest'} game {number}", SUFFIX)
        dialog = FileDialog("Save the game", user_folder("saves"), (SUFFIX,), chosen, save_as=name)
        ask_about_pictures(self.app, "save", partial(self.app.show, dialog), board)

    def _play(self, playtest: Playtest, number: int, then: Callable[[Path], None]) -> None:
        self.close()
        folder = TemporaryDirectory(prefix="tabletop-")
        job = PlaytestJob(playtest.encounter, 1, playtest.seed, save=folder.name, only=number)
        self._rerun = _Rerun(job, folder, Path(folder.name, save_name(number)), then)

    def update(self) -> bool:
        if (rerun := self._rerun) is None:
            return False
        if not rerun.job.poll():
            self._rerun = None
            with rerun.folder:
                if rerun.save.exists():
                    rerun.then(rerun.save)
                else:
                    self.app.toast(rerun.job.error or "That game failed before it began.", "bad")
        return True

    def close(self) -> None:
        if self._rerun:
            self._rerun.job.cancel()
            self._rerun.folder.cleanup()
        self._rerun = None
