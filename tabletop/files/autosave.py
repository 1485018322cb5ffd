"""Autosaves, written off the window's thread, in a ring so that no write can spoil an earlier one."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from tabletop.files.saves import SUFFIX, SaveWriter
from tabletop.files.writing import write_atomically
from tabletop.game.session import Session
from tabletop.paths import user_folder
from tabletop.reading import FileError

KEPT_A_GAME = 3
GAMES_KEPT = 12


def autosaves(folder: Path | None = None) -> list[Path]:
    """Newest first. Names are "GAME-WRITE", and writes are numbered across all games."""
    paths = (folder or user_folder("autosaves")).glob(f"[0-9]*-[0-9]*{SUFFIX}")
    return sorted((p for p in paths if p.stem.replace("-", "", 1).isdecimal()), key=_write_number, reverse=True)


def _game_number(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def _write_number(path: Path) -> int:
    return int(path.stem.partition("-")[2])


def autosaves_by_game(folder: Path | None = None) -> list[list[Path]]:
    """The games, and each one's autosaves, newest first."""
    games: dict[int, list[Path]] = {}
    for path in autosaves(folder):
        games.setdefault(_game_number(path), []).append(path)
    return list(games.values())


class Autosaver:
    """Call `tick` every frame, and `close` on leaving. `error` says why the last write failed, if it did."""

    def __init__(self, session: Session, folder: Path | None = None, resumes: Path | None = None) -> None:
        self.writer = SaveWriter(session)
        self.writer.parts()  # a long game's first encoding is too slow for a frame
        self.error = ""
        self._folder = folder or user_folder("autosaves")
        existing = autosaves(self._folder)
        self._game = _game_number(resumes) if resumes in existing and resumes else 0
        self._saved = session.version if self._game else -1
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    def tick(self) -> None:
        session = self.writer.session
        if session.version != self._saved and (self._writing is None or self._writing.done()):
            self._saved = session.version
            self._writing = self._thread.submit(self._write, self.writer.parts())

    def save_to(self, path: Path) -> Future[None]:
        """Also write the game as it stands to a file of the user's. The result may be a FileError."""
        parts = self.writer.parts()
        return self._thread.submit(lambda: write_atomically(path, b"".join(parts)))

    def flush(self) -> None:
        """Returns once the game as it stands is on disk, or `error` is set."""
        for _ in range(2):
            self.tick()
            if self._writing:
                self._writing.result()

    def close(self) -> None:
        self.flush()
        self._thread.shutdown()

    def _write(self, parts: list[bytes]) -> None:
        try:
            existing = autosaves(self._folder)
            number = _write_number(existing[0]) + 1 if existing else 1
            self._game = self._game or number
            write_atomically(self._folder / f"{self._game}-{number}{SUFFIX}", b"".join(parts))
            for age, paths in enumerate(autosaves_by_game(self._folder)):
                for path in paths[KEPT_A_GAME if age < GAMES_KEPT else 0 :]:
                    path.unlink(missing_ok=True)
            self.error = ""
        except (OSError, FileError) as error:
            self.error = f"The autosave failed: {error}"
