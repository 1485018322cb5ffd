"""The buttons and form of an `OrderEntry`."""

from collections.abc import Iterator, Sequence

from tabletop.client.play.aim import Aim, BoardField, board_fields, carrier
from tabletop.client.play.orders import OrderEntry
from tabletop.client.sheet import draw_facts
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, BAD, MUTED, WARNING
from tabletop.rules.core import Choice, Field, FigureField, Option, PieceField, RouteField

FEW = 4  # figures, which each get a button
UNFOLDED = 9  # with no more options than this, groups are not folded
# The height and gap of an option's row, a group's heading and a row in a group. The tight ones fit an open group of
# eight under a usual menu in a window 720 high.
ROOMY, TIGHT = ((32, 4), (28, 3), (32, 4)), ((28, 3), (26, 2), (24, 2))
SHORT = 820  # the height of window under which rows are tight


class OrderPanel:
    def __init__(self, orders: OrderEntry, keys: bool = True, unfolded: bool = False) -> None:
        self.orders = orders
        self.keys = keys  # 1 to 9 for the buttons, and Enter for the suggested one
        self.unfolded = unfolded  # groups start open
        self._toggled: set[str] = set()
        self._toggled_for = ""

    def draw(self, ui: Ui, box: Box, options: Sequence[Option] | None = None) -> None:
        """Cuts rows from `box`. With `options`, only those of the choice's get a button."""
        orders = self.orders
        orders.considered = None
        if (choice := orders.choice) is None:
            return
        if choice.figure != self._toggled_for and not self.unfolded:
            self._toggled, self._toggled_for = set(), choice.figure
        if choice.facts:
            draw_facts(ui, box, choice.facts)
        if aim := orders.unconfirmed:
            ui.paragraph(box, aim.preview.warning, colour=WARNING, bold=True)
            row, label = box.row(36), f"{aim.option.label} anyway"
            fits = ui.measure(label, 14, True) + 8 <= row.room[0]
            if ui.button(row, label if fits else "Do it anyway", kind="primary", key="enter"):
                orders.commit(aim, confirmed=True)
            elif ui.button(box.row(), "Cancel"):
                orders.cancel()
        elif orders.option:
            self._draw_option(ui, box, choice, orders.option)
        else:
            self._draw_options(ui, box, choice, choice.options if options is None else options)

    def _draw_options(self, ui: Ui, box: Box, choice: Choice, listed: Sequence[Option]) -> None:
        keys = iter("123456789" if self.keys else "")
        folding = len(listed) > UNFOLDED
        groups: dict[str, list[Option]] = {}
        # Ending the turn comes last, under any groups.
        last = [o for o in listed if folding and o.id == choice.default.option and not o.fields]
        for option in listed:
            if option not in last:
                groups.setdefault(option.group if folding else "", []).append(option)
        plain, heading, grouped = TIGHT if ui.window.room[1] < SHORT else ROOMY

        def clicked(options: list[Option], row: tuple[int, int], keys: Iterator[str]) -> list[Option]:
            return [option for option in options if self._button(ui, box.row(*row), choice, option, next(keys, ""))]

        picked = clicked(groups.pop("", []), plain, keys)
        for group, options in groups.items():
            if len(options) > 1:
                opened = (group in self._toggled) != self.unfolded
                note = f"{sum(not option.refusal for option in options)} of {len(options)}"
                row, arrow = box.row(*heading), "chevron" if opened else "right"
                if ui.button(row, group, arrow, note=note, kind="flat", align="left"):
                    self._toggled ^= {group}
                if not opened:
                    continue
            picked += clicked(options, grouped if len(options) > 1 else plain, iter(""))
        picked += clicked(last, plain, keys)
        if picked and (aim := self._settled(picked[0])):
            self.orders.commit(aim)
        elif picked:
            self.orders.pick(picked[0])
        elif self.orders.routing:
            self._draw_jump(ui, box)

    def _settled(self, option: Option) -> Aim | None:
        """What the button does at once, if all that the option asks for is a figure or piece with no rival."""
        field, orders = option.fields[0] if len(option.fields) == 1 else None, self.orders
        if not (field and _foregone(orders, option, field)):
            return None
        if isinstance(field, FigureField) and field.default and orders.choice and field.default != orders.choice.figure:
            return orders.aim_on(option, field, field.default)
        return orders.as_it_stands(option)

    def _button(self, ui: Ui, row: Box, choice: Choice, option: Option, key: str) -> bool:
        suggested = option.id == choice.default.option and (choice.routine or not option.fields)
        key = "enter" if suggested and self.keys else key
        if row.collidepoint(ui.mouse) and ui.shows(row) and not option.refusal:
            self.orders.considered = self._settled(option) or option
        roomy = ui.measure(option.label) + ui.measure(option.cost, 12) + 52 <= row.room[0]
        hint = option.hint if roomy else f"{option.cost}\n{option.hint}".strip()
        with ui.scope(option.id):
            return ui.button(
                row, option.label, option.icon, hint, option.refusal, key=key, note=option.cost * roomy,
                kind="primary" if suggested and (choice.routine or not choice.figure) else "plain", align="left",
            )  # fmt: skip

    def _draw_option(self, ui: Ui, box: Box, choice: Choice, option: Option) -> None:
        orders = self.orders
        ui.paragraph(box, option.label, 16, ACCENT, bold=True, gap=2)
        if about := " · ".join(filter(None, (option.cost, option.hint))):
            ui.paragraph(box, about, 12, MUTED)
        with ui.scope(option.id):
            orders.form.draw(ui, box)
        field = orders.wanted(option)
        if isinstance(field, FigureField) and _foregone(orders, option, field):
            ui.paragraph(box, f"{field.label}: {orders.game.name(field.default or '')}", 13, ACCENT)
        elif field:
            ui.paragraph(box, _instruction(option, field), 13, ACCENT)
            if isinstance(field, FigureField):
                self._draw_figures(ui, box, option, field)
        if isinstance(field, RouteField):
            self._draw_jump(ui, box)
        if orders.option is not option:
            return
        if (aim := orders.as_it_stands(option)).complete:
            if aim.refusal:
                ui.paragraph(box, aim.refusal, 12, BAD)
            if ui.button(box.row(36), "Confirm", "check", refusal=aim.refusal, kind="primary", key="enter"):
                orders.commit(aim)
                return
        others = any(other is not option and not other.refusal for other in choice.options)
        if (others or orders.filled) and ui.button(box.row(), "Back", "left", hint="Esc"):
            orders.pick(None)

    def _draw_figures(self, ui: Ui, box: Box, option: Option, field: FigureField) -> None:
        """A few figures are offered as buttons too, for those that are off the board or under another."""
        orders = self.orders
        on_board = orders.game.on_board()
        for figure in field.among:
            if len(field.among) <= FEW or figure not in on_board:
                row, aim = box.row(28, 3), orders.aim_on(option, field, figure)
                orders.considered = aim if row.collidepoint(ui.mouse) and ui.shows(row) else orders.considered
                with ui.scope(figure):
                    if ui.button(row, orders.game.name(figure), refusal=aim.refusal, align="left"):
                        orders.commit(aim)
                        return

    def _draw_jump(self, ui: Ui, box: Box) -> None:
        orders = self.orders
        if orders.may_jump:
            hint = "Point past the edge to go straight off it and fall (J)."
            orders.jump = ui.toggle(box.row(28), "Jump down", orders.jump, hint)


def _foregone(orders: OrderEntry, option: Option, field: Field) -> bool:
    """Whether the field's default is the only figure or piece that will do."""
    if not isinstance(field, FigureField | PieceField) or field.default is None or len(field.among) > FEW:
        return False
    rivals = (orders.aim_with(option, {field.id: one}) for one in field.among if one != field.default)
    return board_fields(option) == [field] and all(aim.refusal for aim in rivals)


def _instruction(option: Option, field: BoardField) -> str:
    if isinstance(field, FigureField):
        return "Drag a figure into place." if carrier(option) else f"{field.label}: click a figure."
    if isinstance(field, PieceField):
        return f"{field.label}: click it on the board."
    if isinstance(field, RouteField):
        return "Click where to go, or drag the figure. Space adds a waypoint."
    return f"{field.label}: click a spot on the board."
