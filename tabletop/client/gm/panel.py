"""The left panel in GM mode."""

from tabletop.client.gm.bench import Bench, Tab
from tabletop.client.gm.overruling import Overrule, recent_calls
from tabletop.client.play.order_panel import OrderPanel
from tabletop.client.play.status import draw_token_icon
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, MUTED, PANEL, WARNING, mix
from tabletop.rules.core import EVERYONE, GM, Token
from tabletop.words import capitalised

TABS: tuple[tuple[Tab, str, str], ...] = (
    ("Turn", "Turn", "Play on, for whoever is to decide."),
    ("Figure", "Figure", "Edit, injure, heal, hide or test one figure; bring on reserves."),
    ("Table", "Table", "Add figures and terrain, roll dice, and read your notes."),
    ("Rolls", "Rolls", "Overrule a roll or a cover grade."),
)
_WHERE = {"reserve": "in reserve", "carried": "carried", "escaped": "escaped", "gone": "off the board"}


class BenchPanel:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.buttons = OrderPanel(bench.orders, keys=False, unfolded=True)

    def draw_head(self, ui: Ui, box: Box) -> None:
        """Cuts its rows from `box`."""
        bench = self.bench
        looking = bench.seats.gm_view
        assert looking is not None
        head = box.row(46, 0)
        ui.panel(head, mix(PANEL, ACCENT, 0.16))
        head = head.inset(10, 8)
        ui.icon(head.first(22), "gm", ACCENT)
        ui.label(head.first(56), "View as", 13, ACCENT, bold=True)
        views = [(GM, "The GM"), (EVERYONE, "Every player"), *bench.session.game.setup.by_name]
        if (chosen := ui.dropdown(head, "View as", looking, views)) != looking:
            bench.look_as(chosen)
        if looking == GM:
            shown = bench.tab if bench.acting else "Turn"
            if (tab := ui.tabs(box.row(34, 0).inset(2, 0), "GM", shown, TABS)) != shown:
                bench.open(tab)

    def draw(self, ui: Ui, rect: Box) -> Box:
        """Gives the room that is left under it."""
        bench = self.bench
        option = bench.orders.option
        rect.row(8, 0)
        with ui.scroll(rect.inset(10, 0), f"{bench.tab} {bench.subject} {option.id if option else ''}") as box:
            if bench.tab != "Rolls" and bench.session.opening.decided:
                ui.paragraph(box, "An action is half done. If you change anything, it starts again.", 12, WARNING)
            if bench.session.bot_to_play:
                ui.paragraph(box, "A bot is waiting for you to go back to Turn.", 12, WARNING)
            if option or bench.orders.unconfirmed:
                if bench.tab == "Figure" and bench.subject:
                    self._draw_subject(ui, box)
                self.buttons.draw(ui, box)
            elif bench.tab == "Rolls":
                self._draw_rolls(ui, box)
            elif bench.tab == "Table":
                self._draw_table(ui, box)
            elif bench.subject:
                self._draw_subject(ui, box)
                self.buttons.draw(ui, box, bench.options(of_table=False))
            else:
                self._draw_figures(ui, box)
        return box

    def draw_held(self, ui: Ui, rect: Box) -> Box:
        """While looking as a side, with a bot to play."""
        box = rect.inset(10)
        ui.paragraph(box, "The game is waiting for you.", 13, MUTED)
        if ui.button(box.row(), "Go on", "play"):
            self.bench.open("Turn")
        return box

    def _draw_table(self, ui: Ui, box: Box) -> None:
        ui.paragraph(box, "Drag any figure. Click a door to work it. Right-click anything.", 12, MUTED)
        self.buttons.draw(ui, box, self.bench.options(of_table=True))
        if notes := self.bench.session.game.setup.notes.strip():
            box.row(2)
            ui.heading(box, "Your notes")
            ui.paragraph(box, notes, 13)

    def _draw_subject(self, ui: Ui, box: Box) -> None:
        bench = self.bench
        game, row = bench.session.game, box.row(36)
        token = game.tokens[bench.subject]
        draw_token_icon(ui, row.first(36, 8), game, token.id)
        closed = ui.button(row.last(30), "All figures", "close", kind="flat", icon_only=True)
        ui.label(row.row(20, 0), token.name, 15, bold=True)
        ui.label(row, " · ".join(filter(None, (token.side, _state(token)))), 12, MUTED)
        if closed:
            bench.select("")

    def _draw_figures(self, ui: Ui, box: Box) -> None:
        bench = self.bench
        game = bench.session.game
        ui.paragraph(box, "Click a figure here, or on the board.", 12, MUTED)
        away = [token for token in game.tokens.values() if token.presence in _WHERE]
        groups = [("Off the board", away)]
        groups += [
            (s, [t for t in game.tokens.values() if t.side == s and t.presence not in _WHERE])
            for s in game.setup.by_name
        ]
        for heading, tokens in groups:
            if tokens:
                ui.heading(box, heading)
            for token in tokens:
                row = box.row(30, 2)
                if ui.shows(row):
                    draw_token_icon(ui, row.first(26, 2), game, token.id)
                with ui.scope(token.id):
                    if ui.button(row, token.name, note=_state(token), kind="flat", align="left"):
                        bench.select(token.id)
                        bench.screen.battlefield.bring_into_view(token.id)

    def _draw_rolls(self, ui: Ui, box: Box) -> None:
        session = self.bench.session
        calls = recent_calls(session)
        words = "Click one to change it. The newest is first." if calls else "Nothing has been rolled or ruled yet."
        ui.paragraph(box, words, 12, MUTED)
        for call, newer in zip(calls, [None, *calls], strict=False):
            if newer is None or newer.step != call.step:
                ui.heading(box, call.when)
            row = box.row(40, 2)
            with ui.scope((call.step, call.index)):
                touch = ui.area(row, call.entry.label)
            ui.highlight(row, touch, False)
            row = row.inset(6, 2)
            who, _, what = call.entry.label.rpartition(": ")
            top = row.row(17, 0)
            ui.label(top.last(min(ui.measure(call.shown, 13, True), 110)), call.shown, 13, ACCENT, bold=True)
            ui.label(top, who + " (overruled)" * (call.entry.by == "gm"), 12, MUTED)
            ui.label(row, capitalised(what), 13)
            if touch.clicked:
                self.bench.screen.app.show(Overrule(session, call))


def _state(token: Token) -> str:
    due = f"due in round {token.arrives}" if token.presence == "reserve" and token.arrives else ""
    return due or token.out or _WHERE.get(token.presence) or "hidden" * token.hidden
