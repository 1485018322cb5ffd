"""Games that were left, from their autosaves."""

from dataclasses import dataclass
from pathlib import Path

from tabletop.client.dialogs import Dialog, Message
from tabletop.client.file_dialog import FileDialog, when
from tabletop.client.opening import playing, replaying
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.files.autosave import autosaves_by_game
from tabletop.files.saves import SUFFIX, load_game, summarise
from tabletop.game.session import Session
from tabletop.paths import user_folder
from tabletop.reading import FileError
from tabletop.render.colours import MUTED
lazy from tabletop.client.app import App


@dataclass(frozen=True, slots=True)
class LeftGame:
    paths: list[Path]  # its autosaves, newest first
    name: str
    state: str
    over: bool

    def _load(self, app: App) -> tuple[Session, Path]:
        """From the newest autosave that is whole."""
        app.notice.show()
        errors = []
        for path in self.paths:
            try:
                session = load_game(path)
            except FileError as error:
                errors.append(error)
                continue
            if errors:
                text = f"The newest autosave is damaged, so the game goes on from an earlier one.\n\n{errors[0]}"
                app.show(Message("Using an earlier autosave", text))
            return session, path
        raise errors[0]

    def resume(self, app: App) -> None:
        app.push(playing(*self._load(app))(app))

    def replay(self, app: App) -> None:
        app.push(replaying(self._load(app)[0])(app))


def left_games() -> list[LeftGame]:
    """Newest first."""
    games = []
    for paths in autosaves_by_game():
        for path in paths:
            if summary := summarise(path):
                state = "Finished" if summary.over else f"Round {summary.round}" if summary.round else "Setting up"
                games.append(LeftGame(paths, summary.name, f"{state}  ·  {when(path.stat().st_mtime)}", summary.over))
                break
        else:
            games.append(LeftGame(paths, "A damaged autosave", "", over=True))
    return games


class GamesDialog(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__("Recent games", 620)
        self.app = app
        self.games = left_games()

    def body(self, ui: Ui, box: Box) -> None:
        app = self.app
        if not self.games:
            ui.paragraph(box, "Every game is saved as you play it, and will be listed here.", colour=MUTED)
        for index, row in ui.rows(box.row(56 * min(len(self.games), 6)), "games", len(self.games), 56):
            game, row = self.games[index], row.row(52)
            ui.fill(row, WELL, 6)
            buttons = row.inset(10)
            resume = ui.tool(buttons, "Open" if game.over else "Continue", "play", right=True)
            if ui.tool(buttons, "Replay", "eye", right=True) or resume:
                self.close()
                (game.resume if resume else game.replay)(app)
            words = buttons.inset(0, -4)
            ui.label(words.row(22, 0), game.name, bold=True)
            ui.label(words, game.state, 12, MUTED)
        row = box.row(32, 0)
        for label, command in (("Continue a saved game…", "play"), ("Replay a saved game…", "replay")):
            if ui.tool(row, label, "folder"):
                self.close()
                opening = (lambda path: app.open(path, "replay")) if command == "replay" else app.open
                app.show(FileDialog(label.rstrip("…"), user_folder("saves"), [SUFFIX], opening))
