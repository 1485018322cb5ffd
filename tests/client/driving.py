"""Drives the real window's loop, without a screen, through real mouse and key events."""

import random

import pygame

from tabletop.client.app import App

MODS = {
    "ctrl": (pygame.K_LCTRL, pygame.KMOD_LCTRL),
    "shift": (pygame.K_LSHIFT, pygame.KMOD_LSHIFT),
    "alt": (pygame.K_LALT, pygame.KMOD_LALT),
}
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789[]-=", "escape", "return", "space", "tab", "backspace", "delete", "left",
    "right", "up", "down", "home", "end", "f1", "ctrl+z", "ctrl+y", "ctrl+s", "ctrl+a", "ctrl+c", "ctrl+v", "ctrl+d",
]  # fmt: skip
TEXTS = ["7", "-3", "2,5", "1e999", "nan", "<b>&amp;", "Zoë", "戦士", "שלום", " ", "a/b", "x" * 40]


class Driver:
    _open = None
    hasty = False  # leaves no idle frame between one input and the next

    def __init__(self, size=(1280, 720), catching=False):
        if Driver._open:
            Driver._open.window.destroy()
        self.app = Driver._open = App(size, catching=catching)
        self.ui = self.app.ui
        self._mods = 0
        self._buttons = [0, 0, 0]
        pygame.event.clear()

    @property
    def screen(self):
        return self.app.screen

    def show(self, screen):
        self.app.push(screen)
        self.frames(3)
        return screen

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.app.frame(seconds)

    def until(self, condition, most=1000, seconds=1 / 20):
        for _ in range(most):
            if condition():
                return
            self.frames(1, seconds)
        raise AssertionError(f"It never happened. On screen: {self.texts()}")

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def settle(self, frames=2):
        self.frames()
        while self.app.inputs.waiting:
            self.frames()
        self.frames(0 if self.hasty else frames)

    # The mouse

    def move(self, to):
        to = (round(to[0]), round(to[1]))
        rel = (to[0] - self.ui.mouse[0], to[1] - self.ui.mouse[1])
        self.post(pygame.MOUSEMOTION, pos=to, rel=rel, buttons=tuple(self._buttons))
        self.settle(0)

    def press(self, button=1):
        self._buttons[button - 1] = 1
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.ui.mouse, button=button)
        self.settle(0)

    def release(self, button=1):
        self._buttons[button - 1] = 0
        self.post(pygame.MOUSEBUTTONUP, pos=self.ui.mouse, button=button)
        self.settle()

    def click_at(self, at, button=1, mods="", double=False):
        self.ui.now += 0.5  # so that two clicks aren't a double click
        self.hold(mods)
        self.move(at)
        for _ in range(1 + double):
            self.press(button)
            self.release(button)
        self.hold(mods, False)

    def drag(self, start, end, button=1, mods=""):
        self.hold(mods)
        self.move(start)
        self.press(button)
        self.move(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.move(end)
        self.release(button)
        self.hold(mods, False)

    def wheel(self, turns):
        self.post(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0.0, precise_y=float(turns), flipped=False)
        self.settle(1)

    # The keyboard

    def hold(self, mods, down=True):
        for name in filter(None, mods.split("+")):
            key, mod = MODS[name]
            self._mods = self._mods | mod if down else self._mods & ~mod
            pygame.key.set_mods(self._mods)
            self.post(pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=self._mods, unicode="")

    def key(self, keys):
        mods, _, name = keys.rpartition("+")
        key = pygame.key.key_code({"esc": "escape", "enter": "return"}.get(name, name))
        letter = "" if mods else " " if name == "space" else name if len(name) == 1 else ""
        self.hold(mods)
        self.post(pygame.KEYDOWN, key=key, mod=self._mods, unicode=letter)
        if letter:
            self.post(pygame.TEXTINPUT, text=letter)
        self.post(pygame.KEYUP, key=key, mod=self._mods, unicode=letter)
        self.settle(0)
        self.hold(mods, False)
        self.settle(1)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.settle(1)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.settle()

    def close_window(self):
        self.post(pygame.QUIT)
        self.settle()

    def resize(self, size):
        self.app.window.size = size
        self.settle()

    # Widgets, by their labels

    def spots(self, label=None):
        return [s for s in self.ui.spots if s.live and s.label and label in (None, s.label)]

    def has(self, label):
        return bool(self.spots(label))

    def spot(self, label, index=0):
        found = self.spots(label)
        assert found, f"No {label!r} among {[spot.label for spot in self.spots()]}"
        return found[index]

    def refusal(self, label, index=0):
        return self.spot(label, index).refusal

    def reach(self, label, index=0):
        """A point on the widget, after scrolling to it."""
        if not self.ui.spots:
            self.frames(3)
        for _ in range(200):
            spot = self.spot(label, index)
            if spot.seen.h >= min(spot.rect.h, 12) and spot.seen.w:
                top = self.ui.spot_at(spot.seen.center)
                assert top is spot, f"{label!r} is covered by {top}"
                return spot.seen.center
            views = [s.seen for s in self.ui.spots if spot.scroller and s.scroller == spot.scroller and s.seen]
            assert views, f"{label!r} is off the screen, at {spot.rect}"
            self.move((views[0].right - 3, views[0].centery))
            away = views[0].centery - spot.rect.centery
            self.wheel(round(away / self.ui.px(56)) or (1 if away > 0 else -1))
        raise AssertionError(f"Can't scroll to {label!r}")

    def click(self, label, index=0, button=1, double=False):
        at = self.reach(label, index)
        assert not self.refusal(label, index), f"{label!r} is disabled: {self.refusal(label, index)}"
        self.click_at(at, button, double=double)

    def hover(self, label, index=0):
        """Rest on a widget until its tooltip shows."""
        self.move(self.reach(label, index))
        self.frames(2, seconds=0.4)

    def fill(self, label, text, index=0):
        """Replace a field's text, and leave the field as a click elsewhere would."""
        self.click(label, index)
        self.key("ctrl+a")
        self.type(text) if text else self.key("backspace")
        self.ui.blur()
        self.frames(2)

    def choose(self, dropdown, item, index=0):
        self.click(dropdown, index)
        self.click(item)

    def texts(self):
        return [text for text in self.ui.said if text]

    def sees(self, words):
        return words.casefold() in " ".join(self.texts()).casefold()

    def shot(self, path):
        pygame.image.save(self.ui.surface, path)

    def monkey(self, seed, count, avoid=(), stay=True):
        """Random input, half of it aimed at widgets. With `stay`, it can't leave the screen that it is on.

        File dialogs are cancelled, so that it reads and writes nothing of its own choosing.
        """
        from tabletop.client.file_dialog import FileDialog

        rng, screen = random.Random(seed), self.screen
        if stay:
            screen.leave = lambda go: None

        def anywhere():
            return tuple(rng.randrange(side) for side in self.ui.surface.get_size())

        def allowed(point):
            spot = self.ui.spot_at(point)
            return not (spot and spot.label in avoid)

        for _ in range(count):
            for dialog in self.app.dialogs:
                if isinstance(dialog, FileDialog):
                    dialog.close()
            while stay and screen in self.app.screens[:-1]:
                self.app.pop()
            if stay and screen not in self.app.screens:
                return
            spots = [spot for spot in self.spots() if spot.seen and spot.label not in avoid]
            roll, at = rng.random(), anywhere()
            if roll < 0.45 and spots:
                self.click_at(rng.choice(spots).seen.center)
            elif roll < 0.6 and allowed(at):
                self.click_at(at, rng.choice((1, 1, 1, 2, 3)), rng.choice(("", "", "ctrl", "shift")))
            elif roll < 0.68 and allowed(at):
                self.drag(at, anywhere(), rng.choice((1, 1, 2, 3)))
            elif roll < 0.75:
                self.move(at)
                self.wheel(rng.choice((-3, -1, 1, 3)))
            elif roll < 0.92:
                self.key(rng.choice(KEYS))
            else:
                self.type(rng.choice(TEXTS))
        if stay:
            del screen.leave
