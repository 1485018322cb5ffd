"""What the play screen's menus hold, and the saving and leaving that they do."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabletop.client.file_dialog import ask_where, file_name
from tabletop.client.gm.players_dialog import PlayersDialog
from tabletop.client.notice import SETTING_UP
from tabletop.client.opening import replaying
from tabletop.client.picture_question import ask_about_pictures
from tabletop.client.play.cards import Briefing, Controls, MapKey, Players, Result
from tabletop.client.play.hints import HINTS
from tabletop.client.play.log_panel import export_log
from tabletop.client.play.marks import look_of
from tabletop.client.print_dialog import PrintDialog
from tabletop.client.widgets import Entry
from tabletop.files.encounter_writing import save_encounter
from tabletop.files.parties import roster_of, save_party
from tabletop.files.restaging import encounter_from_game
from tabletop.files.saves import SUFFIX
from tabletop.game.dice import SeededDice
from tabletop.game.replay import Replay, at_checkpoint
from tabletop.game.session import Session
lazy from tabletop.client.play.screen import PlayScreen

SPEEDS = {"Animations: normal": 1.0, "Animations: fast": 3.0, "Animations: off": 0.0}


class Menus:
    def __init__(self, screen: PlayScreen) -> None:
        self.screen, self.app, self.sitting = screen, screen.app, screen.sitting
        self.session = screen.session
        self.saved_as: Path | None = None
        self.saving: Future[None] | None = None

    def game(self) -> list[Entry | None]:
        app, sitting = self.app, self.sitting
        speeds = [
            Entry(label, partial(self._set_speed, speed), checked=app.prefs.animation_speed == speed)
            for label, speed in SPEEDS.items()
        ]
        asked = "" if self.session.unasked else "Every choice is being asked."
        return [
            Entry("Briefing", lambda: app.show(Briefing(sitting.view, "Done")), "objective"),
            Entry("Map key", lambda: app.show(MapKey(sitting.view)), "layers"),
            Entry("Players and dice", lambda: app.show(Players(sitting)), "dice"),
            Entry("Players' window…", self.show_players_window, "screen", hint="For a TV or projector."),
            Entry("Ask every choice again", self.session.ask_again, "help", asked),
            None,
            Entry("Save as…", self.save_as, "save"),
            Entry(
                "Save as a new encounter…",
                self.save_encounter,
                "copy",
                hint="To start from here, as often as you like.",
            ),
            Entry("Export the log…", self.export_log, "file"),
            Entry("Print or export…", self.print, "print", hint="The table as it is shown now."),
            None,
            *speeds,
            Entry("Larger interface", lambda: app.rescale(1), "plus"),
            Entry("Smaller interface", lambda: app.rescale(-1), "minus"),
            Entry("Show the hints again", lambda: app.prefs.seen.difference_update(HINTS), "help"),
            None,
            Entry("Leave the game", app.back, "exit", hint="It is autosaved: Continue takes it up again."),
        ]

    def board(self, pixel: tuple[int, int]) -> list[Entry | None]:
        """For a right click: what the pending choice allows there, and ways of looking."""
        screen = self.screen
        view, orders = screen.battlefield, screen.orders
        spot = view.spot(pixel, 0.0)
        entries: list[Entry | None] = []
        if screen.bench.acting:
            entries += screen.bench.menu(pixel)
        elif orders.choice and not view.busy:
            options = list(orders.choice.options)
            if spot.figure and spot.figure != orders.choice.figure:
                orders.pick(None)
                for aim in orders.aims_on(spot.figure, options):
                    one = aim.option
                    entries.append(Entry(one.label, partial(orders.commit, aim), one.icon, aim.refusal, hint=one.cost))
            else:
                usable = [option for option in options if not option.refusal][:14]
                entries += [Entry(o.label, partial(orders.pick, o), o.icon, hint=o.hint) for o in usable]
        entries += [None] * bool(entries)
        if spot.figure:
            entries.append(Entry("Show its sheet and reach", partial(setattr, view, "selected", spot.figure), "select"))
            entries.append(Entry("Show what it sees", partial(screen.show_sight, spot.figure), "eye"))

        def measure() -> None:
            view.tape.on, view.tape.start = True, spot.figure or spot.at

        return [
            *entries,
            Entry("Measure from here", measure, "tape"),
            Entry("Centre the view here", partial(view.camera.centre_on, spot.at), "fit"),
        ]

    def _set_speed(self, speed: float) -> None:
        self.app.prefs.animation_speed = speed
        self.app.prefs.save()

    def show_controls(self) -> None:
        self.app.show(Controls())

    def show_players_window(self) -> None:
        self.app.show(PlayersDialog(self.screen.players_window, self.screen.battlefield.camera))

    def print(self) -> None:
        game = self.sitting.view
        shown = (token for token in game.tokens.values() if token.on_table)
        figures = [(token.body, look_of(game, token.id)) for token in shown]
        dialog = partial(PrintDialog, self.app, game.field.board, figures, tuple(game.setup.by_name))
        ask_about_pictures(self.app, "print", lambda: self.app.show(dialog()), self.session)

    def _write_save(self, path: Path) -> None:
        self.sitting.autosaver.save_to(path).result()
        self.saved_as = path

    def save(self) -> None:
        if self.saved_as is None:
            self.save_as()
        else:
            self.saving = self.sitting.autosaver.save_to(self.saved_as)

    def report_save(self) -> None:
        """Once it is written. A failure is raised, for the window to show."""
        if self.saving and self.saving.done() and self.saved_as:
            saving, self.saving = self.saving, None
            saving.result()
            self.app.toast(f"Saved {self.saved_as.name}", "good")

    def save_as(self) -> None:
        ask = partial(
            ask_where, self.app, "Save the game", "saves", self.session.game.setup.name, SUFFIX, self._write_save
        )
        ask_about_pictures(self.app, "save", ask, self.session)

    def save_encounter(self) -> None:
        encounter = encounter_from_game(at_checkpoint(self.session))

        def write(path: Path) -> None:
            # The menu lists encounters by name, so one that is given a file name of its own takes that.
            renamed = path.name != file_name(encounter.plan.name, ".toml")
            plan = encounter.plan.model_copy(update={"name": path.stem}) if renamed else encounter.plan
            save_encounter(replace(encounter, plan=plan), path)

        ask = partial(ask_where, self.app, "Save as a new encounter", "encounters", encounter.plan.name, ".toml", write)
        ask_about_pictures(self.app, "encounter", ask, encounter)

    def export_log(self) -> None:
        export_log(self.app, self.session.game.setup.name, self.sitting.log(*self.sitting.seats.readers))

    def save_party(self, side: str) -> None:
        roster = roster_of(self.session.game, side)
        ask_where(
            self.app, f"Save {side} as a party", "parties", roster.party.name, ".toml", partial(save_party, roster)
        )

    def show_result(self) -> None:
        sides = [side for side in self.session.game.setup.sides if not side.neutral]
        sides = [side for side in sides if side.player != "bot" or side.name in self.session.game.parties] or sides
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("Rematch", "redo", self.rematch),
            ("Watch the replay", "play", self.replay),
            *((f"Save {side.name} as a party", "save", partial(self.save_party, side.name)) for side in sides),
            ("Look at the table", "eye", lambda: None),
            ("Main menu", "menu", self.app.home),
        ]
        self.app.show(Result(self.sitting.view, actions))

    def rematch(self) -> None:
        self.app.notice.show(SETTING_UP)
        replay = Replay(self.session)
        replay.seek(0)
        session = Session(replay.game, SeededDice(secrets.randbits(32)), real_dice=self.session.real_dice)
        self.app.replace(type(self.screen)(self.app, session))

    def replay(self) -> None:
        self.app.push(replaying(self.session)(self.app))
