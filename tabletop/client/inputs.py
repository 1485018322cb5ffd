"""Hands the window's events out one to a frame, so that each meets the screen that the last one left."""

from collections import deque
from collections.abc import Callable

import pygame

from tabletop.client.widgets import Ui
from tabletop.client.widgets.canvas import NOTHING

_ONE_A_FRAME = (
    pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT,
    pygame.DROPFILE,
)  # fmt: skip
_REPEATING = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)


class Inputs:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.waiting: deque[pygame.Event] = deque()
        self.listeners: list[Callable[[pygame.Event], bool]] = []
        self.closing = False  # the user has asked to close the window
        self._stale = False  # the last frame had input, so what it drew may be out of date

    def next(self) -> tuple[pygame.Event | None, pygame.Event]:
        """All the mouse's motion up to the next event that does something, and that event."""
        ui, waiting, motion = self.ui, self.waiting, None
        waiting.extend(pygame.event.get())
        stale, self._stale = self._stale, False
        while waiting and not (stale and waiting[0].type == pygame.MOUSEBUTTONDOWN):
            event = waiting.popleft()
            if any(listener(event) for listener in list(self.listeners)) or self._ignored(event):
                continue
            if event.type == pygame.MOUSEMOTION:
                dx, dy = motion.rel if motion else (0, 0)
                motion = pygame.Event(event.type, event.dict | {"rel": (dx + event.rel[0], dy + event.rel[1])})
            if hasattr(event, "pos"):
                ui.mouse = (int(event.pos[0]), int(event.pos[1]))
            if event.type in _ONE_A_FRAME:
                self._stale = True
                return motion, self._with_more_turns(event) if event.type == pygame.MOUSEWHEEL else event
        return motion, NOTHING

    def _ignored(self, event: pygame.Event) -> bool:
        ui, waiting = self.ui, self.waiting
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return bool(event.button > pygame.BUTTON_RIGHT)  # the wheel is reported as buttons too
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.closing = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            ui.keys.clear()
            ui.mods = 0
        elif event.type == pygame.KEYUP:
            ui.keys.discard(event.key)
            ui.mods = event.mod
        elif event.type == pygame.KEYDOWN:
            repeated, ui.mods = event.key in ui.keys, event.mod
            ui.keys.add(event.key)
            if not ui.typing and waiting and waiting[0].type == pygame.TEXTINPUT:
                waiting.popleft()  # or a hotkey's letter would land in the field that it opens
            undoing = ui.ctrl and event.key in (pygame.K_z, pygame.K_y)
            return repeated and (len(waiting) > 2 or not (ui.typing or undoing or event.key in _REPEATING))
        return event.type == pygame.TEXTINPUT and not ui.typing

    def _with_more_turns(self, event: pygame.Event) -> pygame.Event:
        total = {"precise_x": event.x, "precise_y": event.y} | event.dict
        while self.waiting:
            following = self.waiting[0]
            if following.type == pygame.MOUSEWHEEL:
                for axis in ("x", "y"):
                    total[axis] += getattr(following, axis)
                    total[f"precise_{axis}"] += getattr(following, f"precise_{axis}", getattr(following, axis))
            elif getattr(following, "button", 0) <= pygame.BUTTON_RIGHT:
                break
            self.waiting.popleft()
        return pygame.Event(event.type, total)
