"""The menu. It draws before any ruleset or the board's painter has been imported."""

from tabletop.client import opening
from tabletop.client.file_dialog import ask_for_file
from tabletop.client.menu.cards import WORDS, Card, find_cards
from tabletop.client.notice import SETTING_UP
from tabletop.client.recovery import offer_lost_work
from tabletop.client.screen import Screen
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import EDGE
from tabletop.pacing import PACER
from tabletop.render.colours import ACCENT, BAD, MUTED
lazy from tabletop.client.app import App
lazy from tabletop.client.menu.credits import Credits
lazy from tabletop.client.menu.games import GamesDialog, LeftGame, left_games
lazy from tabletop.client.menu.lobby import Lobby
lazy from tabletop.client.party import PartiesDialog

CARD_WIDTHS = (190, 250)  # at the least: in a small window, and in a large one


class MenuScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cards: list[Card] = []
        self.chosen: Card | None = None
        self._lobby: Lobby | None = None
        self._left: list[LeftGame] | None = None  # not looked for yet
        self._drawn = False
        self._shelf = ""  # the tab in view

    def shown(self) -> None:
        self.cards, self._left, self._drawn = find_cards(self.cards), None, False
        if self.chosen not in self.cards:
            last = self.app.prefs.extra.get("encounter")
            self._choose(next((c for c in self.cards if str(c.path) == last), next(iter(self.cards), None)))

    def _choose(self, card: Card | None) -> None:
        if card is not self.chosen:
            self.chosen, self._lobby = card, None

    def update(self, seconds: float) -> bool:
        if not self._drawn:
            return True
        if self._lobby is None and self.chosen and self.chosen.encounter:
            self._lobby = Lobby(self.app, self.chosen.encounter)
        elif self._left is None and not (self.chosen and self.chosen.unread):
            self._left = left_games()
            if not self.app.dialogs:
                offer_lost_work(self.app)
        elif not self.app.in_use:
            first = [self.chosen] if self.chosen and self.chosen.unread else []
            works = (card.work(self.app.scale) for card in (*first, *self.cards))
            if (work := next(filter(None, works), None)) is None:
                return False
            PACER.later(work, urgent=bool(first))
        return True

    def draw(self, ui: Ui) -> None:
        window, self._drawn = ui.window, True
        side, panel = window.first(216, 0), window.last(min(420, max(350, window.room[0] * 0.28)), 0)
        self._draw_cards(ui, window)
        self._draw_chosen(ui, panel)
        self._draw_sidebar(ui, side)

    def _draw_cards(self, ui: Ui, box: Box) -> None:
        box = box.inset(18, 0)
        box.row(14)
        ui.label(box.row(30, 0), "Pick an encounter", 20, bold=True)
        ui.label(box.row(22, 4), "Or drop a map, an encounter, a party or a save on this window.", 13, MUTED)
        shelves = {card.shelf: "Yours" if card.own else card.ruleset for card in self.cards}
        self._shelf = ui.tabs(box.row(32, 12), "Show", self._shelf, [("", "All"), *shelves.items()])
        cards = [card for card in self.cards if self._shelf in ("", card.shelf)]
        narrow, wide = (int(box.room[0] // (width + 12)) for width in CARD_WIDTHS)
        across = max(1, min(narrow, 3), wide)
        height = WORDS + 0.6 * box.room[0] / across
        with ui.scroll(box, f"encounters {self._shelf}") as rows:
            for start in range(0, len(cards), across):
                for card, place in zip(cards[start:], rows.row(height, 12).split(across, 12), strict=False):
                    clicked, twice = card.draw(ui, place, card is self.chosen)
                    if clicked:
                        self._choose(card)
                    if twice and self._lobby:
                        self._play(self._lobby)

    def _draw_chosen(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        box, card, lobby = box.inset(16), self.chosen, self._lobby
        if card is None:
            return
        ui.paragraph(box, card.name, 20, bold=True, most=2, gap=2)
        if card.problem:
            with ui.scroll(box, "problem") as rows:
                ui.paragraph(rows, card.problem[:5000], 13, BAD)
        elif lobby is None:
            ui.paragraph(box, "Reading it…", 13, MUTED)
        if lobby is None:
            return
        foot = box.foot(44, 10)
        if ui.button(foot.last(84, 8), "Edit", "edit", "Change its figures, board or goals, and save your own copy."):
            self.app.push(opening.staging(lobby.encounter)(self.app))
        if ui.button(foot, "Play", "play", kind="primary", key="enter"):
            self._play(lobby)
        with ui.scope(card.path), ui.scroll(box, "lobby") as rows:
            ui.paragraph(rows, card.ruleset, 13, ACCENT, gap=4)
            if card.blurb:
                ui.paragraph(rows, card.blurb, 13, MUTED)
            lobby.draw(ui, rows)

    def _play(self, lobby: Lobby) -> None:
        self.app.notice.show(SETTING_UP)
        self.app.prefs.extra["encounter"] = lobby.encounter.source
        self.app.prefs.save()
        self.app.push(opening.playing(lobby.arranged().start())(self.app))

    def _draw_sidebar(self, ui: Ui, box: Box) -> None:
        app = self.app
        ui.panel(box)
        box = box.inset(12, 16)
        brand = box.row(40, 12).inset(6, 0)
        ui.icon(brand.first(30, 10), "dice", ACCENT, 30)
        ui.label(brand, "Tabletop", 24, bold=True)
        self._draw_foot(ui, box)
        if game := next((game for game in self._left or () if not game.over), None):
            if ui.button(box.row(38, 4), "Continue", "play", kind="primary"):
                game.resume(app)
            ui.label(box.row(18, 0), game.name, 13, align="centre")
            ui.label(box.row(16, 10), game.state, 11, MUTED, align="centre")
        entries = (
            ("Recent games", "undo", "Continue or replay a game.", self._show_games),
            ("Open…", "folder", "An encounter, save, party, map, Universal VTT file or picture.", self._open),
            ("Parties", "leader", "Build characters, shop, and recover between encounters.", self._show_parties),
            None,
            ("Map editor", "edit", "Draw a board, or import one.", lambda: app.push(opening.editing(None)(app))),
            ("Stage an encounter", "gm", "Set figures on a board.", lambda: app.push(opening.staging(None)(app))),
            ("Terrain lab", "lab", "Measure a board's sight lines, cover and fairness.", self._open_lab),
        )
        for entry in entries:
            if entry is None:
                ui.fill(box.row(9, 2).inset(8, 4), EDGE)
            elif ui.button(box.row(36, 2), *entry[:3], kind="flat", align="left"):
                entry[3]()
        if ui.hotkey("ctrl+o"):
            self._open()

    def _draw_foot(self, ui: Ui, box: Box) -> None:
        app = self.app
        credits, leave = box.foot(30).split(2)
        if ui.button(credits, "Credits", "help", kind="flat"):
            app.show(Credits())
        if ui.button(leave, "Quit", "exit", kind="flat"):
            app.quit()
        row = box.foot(30)
        if ui.tool(row, "Smaller", "minus", hint="Ctrl and −, anywhere", icon_only=True):
            app.rescale(-1)
        if ui.tool(row, "Larger", "plus", True, hint="Ctrl and +, anywhere", icon_only=True):
            app.rescale(1)
        if ui.button(row, f"UI scale {app.scale:.0%}", hint="Click to have it follow the window's size.", kind="flat"):
            app.rescale(0)

    def _show_games(self) -> None:
        self.app.show(GamesDialog(self.app))

    def _show_parties(self) -> None:
        self.app.show(PartiesDialog(self.app))

    def _open(self) -> None:
        ask_for_file(self.app, "Open", "", opening.SUFFIXES, self.app.open)

    def _open_lab(self) -> None:
        self.app.push(opening.editing(None, lab=True)(self.app))
