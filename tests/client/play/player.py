"""Someone at the play screen, who has only the mouse and the keys."""

import tests.drill  # noqa: F401  (adds the ruleset)
from tabletop import warmup
from tabletop.client.play.screen import PlayScreen
from tests.client.driving import Driver
from tests.playing import stage


def cadet(side, name, *at, **more):
    return {"side": side, "profile": "Cadet", "name": name, "at": list(at), **more}


def drill(*figures, **plan):
    return stage("drill", *(figures or (cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 25, 15))), **plan)


class Player(Driver):
    def __init__(self, session, size=(1280, 720), speed=0, catching=False):
        warmup.load()
        super().__init__(size, catching)
        self.app.prefs.animation_speed = speed
        self.session = session
        self.play = self.show(PlayScreen(self.app, session))
        self.view, self.orders = self.play.battlefield, self.play.orders
        if self.has("Begin"):
            self.click("Begin")

    def at(self, place):
        """The pixel of a figure or of a point on the board."""
        point = self.session.game.body(place).position if isinstance(place, str) else place
        return self.view.camera.to_screen(point)

    def point(self, place):
        self.move(self.at(place))
        self.frames()

    def tap(self, place, button=1, mods=""):
        self.click_at(self.at(place), button, mods)

    def where(self, figure):
        return self.session.game.body(figure).position

    def board_pixels(self):
        return bytes(self.ui.surface.subsurface(self.view.camera.viewport).copy().get_buffer())
