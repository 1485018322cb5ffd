"""The left panel: whose decision it is, and the means to give it."""

from collections.abc import Callable

from tabletop import warmup
from tabletop.client.play.cards import draw_side
from tabletop.client.play.marks import side_colour
from tabletop.client.play.order_panel import OrderPanel
from tabletop.client.play.orders import OrderEntry
from tabletop.client.play.sitting import Sitting
from tabletop.client.play.status import draw_token_icon
from tabletop.client.sheet import draw_track
from tabletop.client.widgets import Box, Ui
from tabletop.game.dice import read_faces
from tabletop.render.colours import BAD, MUTED, PANEL, TEXT, mix
from tabletop.rules.core import GM, AnyGame, Choice, Refused, Roll, Status


class PromptPanel:
    def __init__(self, sitting: Sitting, orders: OrderEntry, show_result: Callable[[], None]) -> None:
        self.sitting, self.orders, self.show_result = sitting, orders, show_result
        self.buttons = OrderPanel(orders)
        self.stop_asking = False
        self.may_peek = False
        self._tries = 0
        self.spare: Box | None = None  # the room under the buttons
        self._typed = self._fault = ""

    def reset(self) -> None:
        self.stop_asking, self._typed, self._fault = False, "", ""
        self.may_peek = self.sitting.seats.secrets_to_peek_at()

    def draw(self, ui: Ui, box: Box, status: Status) -> None:
        sitting, view = self.sitting, self.orders.battlefield
        pending, game = sitting.session.pending, view.game
        choice, self.spare = self.orders.choice, None
        if choice:
            self._draw_decider(ui, box, game, choice.side, choice.figure, status)
            self._draw_choice(ui, box, choice)
        elif isinstance(pending, Roll) and not view.busy:
            self._draw_decider(ui, box, game, sitting.session.game.side(pending.by), pending.by, status)
            self._draw_dice(ui, box.inset(10, 0), pending)
        elif sitting.seats.resuming and not view.busy:
            self._draw_decider(ui, box, game, sitting.seats.holder, "", status)
            self._draw_resuming(ui, box.inset(10, 0))
        else:
            if status.active in game.tokens and game.tokens[status.active].presence != "gone":
                self._draw_decider(ui, box, game, game.side(status.active), status.active, status)
            else:
                box.row(6)
            self._draw_waiting(ui, box.inset(10, 0))

    def _draw_decider(self, ui: Ui, box: Box, game: AnyGame, side: str, figure: str, status: Status) -> None:
        token = game.tokens.get(figure)
        token = token if token and token.presence != "gone" else None
        head = box.row(64, 8)
        colour = side_colour(game, side)
        ui.panel(head, mix(PANEL, colour, 0.24))
        ui.panel(head.foot(3, 0), colour)
        head = head.inset(10, 7)
        if token:
            draw_token_icon(ui, head.first(46, 8), game, figure)
        ui.label(head.row(26, 0), token.name if token else side if side != GM else "Game master", 18, bold=True)
        if token and token.owner and token.side == side:
            ui.label(head.last(min(ui.width_of(token.owner), 90)), token.owner, 13, TEXT, align="right")
        if token:
            draw_side(ui, head, game, side, 13)
        else:
            ui.label(head, "to decide", 13, MUTED)
        if status.points and figure == status.active:
            inner = box.inset(10, 0)
            draw_track(ui, inner, status.points)
            box.row((inner.top - box.top) / ui.scale, 0)

    def _draw_choice(self, ui: Ui, rect: Box, choice: Choice) -> None:
        owner = (
            token.owner if (token := self.orders.game.tokens.get(choice.figure)) and token.side == choice.side else ""
        )
        picked = self.orders.option.id if self.orders.option else ""
        name = f"orders {self.orders.game.round} {choice.figure} {choice.purpose} {picked}"  # a turn starts at the top
        with ui.scroll(rect.inset(10, 0), name) as box:
            ui.paragraph(box, f"{owner}: {choice.prompt}" if owner else choice.prompt, 13)
            self.buttons.draw(ui, box)
            if choice.routine:
                hint = "From now on, this side gives the same answer. The game's menu turns the question back on."
                self.stop_asking = ui.toggle(box.row(28), "Don't ask again", self.stop_asking, hint)
            hint = "Take the screen alone, to see what only your side knows."
            if self.may_peek and ui.button(box.row(28), "Look at my secrets", "eye", hint, kind="flat"):
                self.sitting.seats.peek()
                self.sitting.touch()
        self.spare = box

    def _draw_resuming(self, ui: Ui, box: Box) -> None:
        seats = self.sitting.seats
        holder = "The GM" if seats.holder == GM else seats.holder
        ui.paragraph(box, f"{holder}'s secrets are put away while others are looking. Everyone else, look away.", 13)
        if ui.button(box.row(36), "Carry on", "eye", kind="primary", key="enter"):
            seats.hand_over()
            self.sitting.touch()

    def _draw_dice(self, ui: Ui, box: Box, roll: Roll) -> None:
        session = self.sitting.session
        ui.paragraph(box, f"Roll {roll.count}d{roll.sides} {roll.purpose}.", 16, bold=True)
        if not (roll.secret_of and session.game.keeps_from(roll.secret_of, self.sitting.seats.reader)):
            needs = f"Needs {roll.needs}+. " if roll.needs is not None else ""
            needs = f"Needs {roll.under} or less. " if roll.under is not None else needs
            ui.paragraph(box, needs + roll.why, 12, MUTED)
        faces: tuple[int, ...] | None = None
        if roll.count == 1 and roll.sides <= 20:
            across = 6 if roll.sides % 6 == 0 else 5
            for first in range(1, roll.sides + 1, across):
                for face, cell in zip(range(first, roll.sides + 1), box.row().split(across, 4), strict=False):
                    faces = (face,) if ui.button(cell, str(face)) else faces
        example = "such as 47, or 4/7" if roll.sides == 100 else "each die, with spaces between"
        example = example if roll.count > 1 or roll.sides == 100 else "or type the number"
        with ui.scope((session.version, self._tries)):  # a new field for each try, so that it takes the focus again
            self._typed = ui.text_field(box.row(), "The dice show", self._typed, example, longest=4000, focus=True)
        if ui.button(box.row(36), "Enter the roll", "check", kind="primary", key="enter", submit=True):
            try:
                faces = read_faces(roll.count, roll.sides, self._typed)
            except Refused as error:
                self._fault, self._tries = str(error), self._tries + 1
        if self._fault:
            ui.paragraph(box, self._fault, 12, BAD)
        if ui.button(box.row(), "Roll for me", "dice") or faces:
            session.roll(faces)

    def _draw_waiting(self, ui: Ui, box: Box) -> None:
        sitting, view = self.sitting, self.orders.battlefield
        if sitting.session.bot_to_play or sitting.paused:
            doing = "A bot is playing…" if warmup.ready() else "The bots are getting ready. The first time is slowest."
            ui.paragraph(box, "Paused." if sitting.paused else doing, 13, MUTED)
            if ui.button(box.row(), "Go on" if sitting.paused else "Pause", "play" if sitting.paused else "pause"):
                sitting.paused = not sitting.paused
        if view.busy:
            if ui.button(box.row(), "Skip", "right", "Or click the board, or press Esc.", kind="flat"):
                view.skip()
        elif sitting.seats.gm_view not in (None, GM) and sitting.session.pending and not sitting.automatic:
            ui.paragraph(box, "The next decision is not this side's. View as the GM to go on.", 13, MUTED)
        elif view.game.progress.stage == "over":
            ui.paragraph(box, "The game is over.", 13, MUTED)
            if ui.button(box.row(), "Result", "star"):
                self.show_result()
