"""The controls of the players' window, which stay on the GM's own screen."""

import pygame

from tabletop.client.dialogs import Dialog
from tabletop.client.gm.players_window import FEWEST, MOST, PlayersWindow
from tabletop.client.widgets import Box, Ui
from tabletop.render.camera import Camera
from tabletop.render.colours import MUTED
from tabletop.rules.core import EVERYONE, GM

CAMERAS = (
    ("fixed", "Fixed", "It stays where you put it."),
    ("follow", "Follow", "It keeps close to whoever is acting."),
    ("true", "True scale", "An inch on the board is an inch on the screen, for real miniatures."),
)
SHARE = 0.3


class PlayersDialog(Dialog):
    def __init__(self, window: PlayersWindow, own: Camera) -> None:
        super().__init__("Players' window", 560)
        self.window, self.own = window, own

    def close(self) -> None:
        super().close()
        self.window.calibrating = False
        self.window.refresh()
        self.window.app.prefs.save()

    def body(self, ui: Ui, box: Box) -> None:
        window, display = self.window, self.window.display
        ui.paragraph(box, "A second window for a TV or projector, with only what the players may know.", 13, MUTED)
        window.side = ui.dropdown(ui.labelled(box, "Shows", share=SHARE), "Shows", window.side, self._views())
        sizes = pygame.display.get_desktop_sizes()
        desktops = [(n, f"Display {n + 1} ({w} × {h})") for n, (w, h) in enumerate(sizes)]
        row = ui.labelled(box, "On", share=SHARE)
        full = ui.toggle(row.last(130), "Full screen", display.full_screen, "F11 in that window does the same.")
        number = ui.dropdown(row, "Display", window.desktop, desktops)
        camera = ui.segmented(ui.labelled(box, "Camera", share=SHARE), "Camera", display.camera, CAMERAS)
        self._draw_aiming(ui, ui.labelled(box, "", share=SHARE))
        log = ui.toggle(ui.labelled(box, "", height=28, share=SHARE), "Show the log", display.log)
        number = display.number if number == window.desktop else number
        window.set(number=number, full_screen=full, camera=camera, log=log)
        if camera == "true":
            self._draw_calibration(ui, box)
        else:
            window.calibrating = False
        box.row(4)
        row = box.row(34, 0)
        if window.is_open and ui.tool(row, "Close the window", "close"):
            window.hide()
        elif not window.is_open and ui.tool(row, "Open the window", "screen", kind="primary"):
            window.open()
        if ui.button(row.last(100), "Done", kind="primary" if window.is_open else "plain", key="enter"):
            self.close()

    def _views(self) -> list[tuple[str, str, str, str]]:
        seats = self.window.sitting.seats
        anyone = seats.gm_view is not None or seats.reader == GM
        views = [(EVERYONE, "What every player knows", "", "")]
        for side in seats.session.game.setup.by_name:
            allowed = anyone or side == seats.reader
            views.append((side, f"What {side} knows", "", "" if allowed else "Only its player, or the GM in GM mode."))
        return views

    def _draw_aiming(self, ui: Ui, row: Box) -> None:
        window, own = self.window, self.own
        shut = "" if window.is_open else "The window is not open."
        first, second = row.split(2)
        hint = "You can also drag the board in that window."
        if ui.button(first, "Match my view", "eye", hint, shut):
            window.look_at(own.centre, own.viewport.w / own.scale)
        if ui.button(second, "Reset the view", "fit", hint, shut):
            window.fit()

    def _draw_calibration(self, ui: Ui, box: Box) -> None:
        window = self.window
        ui.heading(box, "Calibrate")
        pixels, scale = window.diagonal_pixels, window.display.pixels_an_inch
        place = ui.labelled(box, "Diagonal, in inches", share=SHARE)
        shown = round(pixels / scale, 1)
        typed = ui.number(place.first(150, 12), "Diagonal", shown, pixels / MOST, pixels / FEWEST, 0, whole=False)
        ui.label(place, "Corner to corner.", 12, MUTED)
        scale = scale if typed == shown else pixels / typed
        place = ui.labelled(box, "Pixels to an inch", share=SHARE)
        scale = ui.number(place.first(150, 12), "Pixels to an inch", scale, FEWEST, MOST, 0.1, whole=False)
        hint = "Lay a real ruler on the screen, and change this number until the two agree."
        if ui.toggle(place, "Show a ruler", window.calibrating, hint) != window.calibrating:
            window.calibrating = not window.calibrating
            window.refresh()
        window.set(pixels_an_inch=min(max(scale, FEWEST), MOST))
