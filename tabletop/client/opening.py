"""Which screen a file opens in. Screens are imported when they are wanted, so that the menu opens quickly."""

from collections.abc import Callable
from pathlib import Path

from tabletop.client.notice import SETTING_UP
from tabletop.client.screen import Screen
from tabletop.reading import refusal
lazy from tabletop.client.app import App, Command
lazy from tabletop.client.editor.screen import EditorScreen
lazy from tabletop.client.menu import MenuScreen
lazy from tabletop.client.party import PartyScreen
lazy from tabletop.client.play.screen import PlayScreen
lazy from tabletop.client.recovery import Lost
lazy from tabletop.client.replay import ReplayScreen
lazy from tabletop.client.staging.screen import StagingScreen
lazy from tabletop.files.encounters import Encounter, load_encounter
lazy from tabletop.files.maps import load_map
lazy from tabletop.files.parties import load_party
lazy from tabletop.files.saves import load_game
lazy from tabletop.files.telling import NOUNS, kind_of
lazy from tabletop.game.session import Session

type Maker = Callable[[App], Screen]
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
FOREIGN = (".uvtt", ".dd2vtt", ".df2vtt", *PICTURES)
SUFFIXES = (".toml", ".ttsave", *FOREIGN)


def opener(path: Path | None, command: Command) -> Maker:
    """Reads the file now, raising FileError if it is faulty, and gives what makes its screen."""
    if path is None:
        if command == "edit":
            return editing(None)
        return MenuScreen
    kind = kind_of(path)
    if kind == "save":
        session = load_game(path)
        return replaying(session) if command == "replay" else playing(session, path)
    if command == "replay":
        raise refusal(path, f"this is {NOUNS[kind]}; only a saved game can be replayed")
    if kind == "armoury":
        raise refusal(path, "this is an armoury; to use it, name it in an encounter's `armouries`")
    if kind == "party":
        roster = load_party(path)
        return lambda app: PartyScreen(app, roster, path)
    if kind == "encounter":
        encounter = load_encounter(path)
        return staging(encounter) if command == "edit" else playing(encounter.start())
    if kind == "map":
        load_map(path)
    return editing(path)


def playing(session: Session, resumes: Path | None = None) -> Maker:
    def make(app: App) -> Screen:
        app.notice.show(SETTING_UP)
        return PlayScreen(app, session, resumes=resumes)

    return make


def replaying(session: Session) -> Maker:
    def make(app: App) -> Screen:
        app.notice.show(SETTING_UP)
        return ReplayScreen(app, session)

    return make


def editing(path: Path | None, lab: bool = False) -> Maker:
    def make(app: App) -> Screen:
        app.notice.show()
        return EditorScreen(app, path, lab=lab)

    return make


def recovering(lost: Lost) -> Maker:
    def make(app: App) -> Screen:
        app.notice.show()
        if lost.kind == "map":
            return EditorScreen(app, lost=lost)
        if lost.kind == "party":
            return PartyScreen(app, load_party(lost.file), lost=lost)
        return StagingScreen(app, load_encounter(lost.file, unfinished=True), lost=lost)

    return make


def staging(encounter: Encounter | None) -> Maker:
    def make(app: App) -> Screen:
        app.notice.show()
        return StagingScreen(app, encounter)

    return make
