"""The window: a stack of screens, with dialogs, menus and toasts over the top one."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and hold up the frames after it loads

import pygame

from tabletop import warmup
from tabletop.client.dialogs import Dialog, Message, Question
from tabletop.client.inputs import Inputs
from tabletop.client.memory import Sweeper
from tabletop.client.notice import Notice
from tabletop.client.preferences import Preferences
from tabletop.client.screen import Screen
from tabletop.client.widgets import Ui, tone_colour
from tabletop.client.widgets.paint import WELL
from tabletop.pacing import PACER, TURN
from tabletop.paths import user_folder
from tabletop.reading import FileError
from tabletop.render.colours import ACCENT, BACKDROP
from tabletop.render.icons import icon
lazy from tabletop.client.menu import MenuScreen
lazy from tabletop.client.opening import opener

Command = Literal["menu", "play", "edit", "replay"]
SMALLEST = (1024, 600)  # logical pixels that every screen can be used in
SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)
FRAMES_A_SECOND = 60
IDLE_MS = 500  # between frames, when nothing is happening
NAP_MS = 12
FILE_FAULT = "There is a problem with that file"
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class NoScreen(SystemExit):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"Tabletop can't open a window here ({cause}). Playing and editing need a screen; "
            "`tabletop --help` lists the commands that work without one."
        )


class App:
    def __init__(self, size: tuple[int, int] | None = None, catching: bool = True) -> None:
        """Unless `catching`, an unexpected error is raised, and not shown."""
        sys.setswitchinterval(TURN)
        self.window = _open_window(size)
        self.prefs = Preferences.load()
        self.ui = Ui()
        self.notice = Notice(self.window, self.ui)
        self.screens: list[Screen] = []
        self.dialogs: list[Dialog] = []
        self.toasts: list[tuple[str, str, float]] = []  # text, tone, and when it goes
        self.running = True
        self.busy = True  # the next frame is wanted at once
        self.inputs = Inputs(self.ui)
        # Each sees every event first, and says whether it was its own: for a second window.
        self.listeners = self.inputs.listeners
        self._catching = catching
        self._sweeper = Sweeper()
        self._broken: Screen | None = None  # not drawn again until its error has been read
        self._board_buttons: set[int] = set()
        self._lively = 0  # frames still to draw before idling
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._fullscreen = False

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._changed_screen()

    def pop(self) -> None:
        """Without asking. Under the last screen lies the menu."""
        self.screens.pop().close()
        self._changed_screen()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.push(screen)

    def back(self) -> None:
        screen = self.screen
        screen.leave(lambda: self.pop() if self.screen is screen else None)

    def home(self) -> None:
        self._unwind(lambda: None)

    def quit(self) -> None:
        self._unwind(lambda: setattr(self, "running", False))

    def _unwind(self, then: Callable[[], None]) -> None:
        """Leave every screen above the menu, each of which may ask first."""

        def go() -> None:
            self.dialogs = []
            self.pop()
            self._unwind(then)

        if isinstance(self.screen, MenuScreen):
            then()
        else:
            self.screen.leave(go)

    def _changed_screen(self) -> None:
        if not self.screens:
            self.screens.append(MenuScreen(self))
        self.ui.close_menu()
        self._board_buttons.clear()
        self._lively = 3
        self.screen.shown()

    def open(self, path: Path, command: Command = "play") -> None:
        """Any of our files, in the screen that suits it."""
        self.notice.show()
        self.push(opener(path, command)(self))

    def show(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.ui.close_menu()
        self._lively = 3

    def toast(self, text: str, tone: str = "info") -> None:
        others = [toast for toast in self.toasts if toast[0] != text]
        self.toasts = [*others[-2:], (text, tone, self.ui.now + 2.5 + len(text) / 25)]
        self._lively = 3

    # Scale

    @property
    def scale(self) -> float:
        """As the user set it or as suits the window, but never so large that screens won't fit."""
        width, height = self.window.size
        suits = max(1.0, min(width / 1500, height / 850))
        wanted = min(self.prefs.ui_scale or suits, width / SMALLEST[0], height / SMALLEST[1])
        return max((scale for scale in SCALES if scale <= wanted), default=SCALES[0])

    def rescale(self, step: int) -> None:
        """A step larger or smaller; or, for 0, as suits the window."""
        self.prefs.ui_scale = SCALES[min(max(0, SCALES.index(self.scale) + step), len(SCALES) - 1)] if step else None
        self.prefs.save()
        held_back = self.prefs.ui_scale and self.scale < self.prefs.ui_scale
        self.toast("That is as large as this window has room for." if held_back else f"UI scale {self.scale:.0%}")

    # The loop

    @property
    def in_use(self) -> bool:
        """A click or key is being dealt with, so slow work that can wait should."""
        ui = self.ui
        return bool(self.inputs.waiting) or ui.event.type != pygame.NOEVENT or ui.dragging

    def loop(self) -> None:
        clock = pygame.Clock()
        while self.running:
            self.frame(min(0.3, clock.tick(0 if self.inputs.waiting else FRAMES_A_SECOND) / 1000))
            self._sweeper.set_aside_screen(self.screen)
            if not self.busy:
                warmup.ready()  # loading the kernels slows every frame, so it waits for a lull
                self._idle()
                # Time spent idle passes for toasts, but mustn't make an animation jump.
                self.ui.now += clock.tick() / 1000

    def _idle(self) -> None:
        # pygame.event.wait wakes every millisecond.
        for _ in range(IDLE_MS // NAP_MS):
            self.inputs.waiting.extend(pygame.event.get())
            if self.inputs.waiting:
                return
            pygame.time.wait(NAP_MS)
        self._sweeper.sweep()

    def frame(self, seconds: float = 1 / FRAMES_A_SECOND) -> None:
        """Take one input, draw, and spend what is left of the frame on work that can wait."""
        self._sweeper.set_aside_libraries()
        with PACER.frame():
            self._draw(seconds)
            self.busy |= PACER.wanted
            self._guarded(lambda: PACER.work(calm=self._lively < 2), self.screen)

    def _draw(self, seconds: float) -> None:
        ui = self.ui
        if not self.screens:
            self._changed_screen()
        motion, event = self.inputs.next()
        ui.now, ui.scale, ui.unsettled = ui.now + seconds, self.scale, False
        surface = self.window.get_surface()
        self._lively = 2 if motion or event.type != pygame.NOEVENT else self._lively - 1
        self._lively = 2 if surface.get_size() != ui.surface.get_size() else self._lively
        ui.begin(surface, event)
        self.notice.begin(event)
        self.busy = False
        self._guarded(lambda: self._run_screen(motion, event, seconds), self.screen)
        self._guarded(self._run_overlays, None)
        ui.end()
        self.busy |= self._lively > 0 or ui.unsettled or self.notice.up or bool(self.inputs.waiting)
        self._present()

    def _run_screen(self, motion: pygame.Event | None, event: pygame.Event, seconds: float) -> None:
        ui, screen = self.ui, self.screen
        if not screen.opaque or screen is self._broken:
            ui.fill(ui.window, BACKDROP)
        ui.inert = covered = bool(self.dialogs) or ui.menu_open
        if screen is self._broken and self.dialogs:
            return
        self._broken = None
        if motion and self._for_board(motion):
            screen.event(motion)
        self.busy = bool(screen.update(seconds))
        if screen is not self.screen:
            return
        typing = ui.typing
        with ui.scope(id(screen)):
            screen.draw(ui)
        if event.type in _MOUSE:
            wanted = self._for_board(event)
        else:
            wanted = ui.event.type == pygame.KEYDOWN and not (typing or covered or self._own_key())
        if wanted and screen is self.screen:
            screen.event(event)
        elif event.type == pygame.DROPFILE and not covered and not screen.dropped(Path(event.file)):
            self.open(Path(event.file))
        if not covered and (self.dialogs or ui.menu_open):
            ui.spend_input()  # what opened it mustn't answer it too

    def _for_board(self, event: pygame.Event) -> bool:
        """A drag belongs to whoever it began on, wherever it goes."""
        buttons = self._board_buttons
        if event.type == pygame.MOUSEBUTTONUP:
            ours = event.button in buttons
            buttons.discard(event.button)
            return ours
        free = bool(buttons) or (self.ui.over_board and not self.ui.inert)
        if free and event.type == pygame.MOUSEBUTTONDOWN:
            buttons.add(event.button)
        return free

    def _own_key(self) -> bool:
        for keys, step in (("ctrl+=", 1), ("ctrl+shift+=", 1), ("ctrl++", 1), ("ctrl+-", -1), ("ctrl+0", 0)):
            if self.ui.hotkey(keys):
                self.rescale(step)
                return True
        if self.ui.hotkey("f11"):
            self._fullscreen = not self._fullscreen
            if not self._fullscreen:
                self.window.set_windowed()
            else:
                self.window.set_fullscreen(desktop=True)
            return True
        return False

    def _run_overlays(self) -> None:
        ui = self.ui
        ui.surface.set_clip(None)
        dialogs = self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        had_menu = ui.menu_open
        for dialog in list(dialogs):
            ui.inert = dialog is not dialogs[-1] or had_menu
            with ui.scope(id(dialog)):
                dialog.draw(ui)
            if dialog.closed or dialog is not dialogs[-1] or ui.menu_open != had_menu:
                self._lively = 3
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        ui.inert = False
        ui.draw_menu()
        self._draw_toasts()
        ui.draw_tip()
        if self.inputs.closing:
            self.inputs.closing = False
            for dialog in self.dialogs:
                dialog.close()
            self.quit()

    def _draw_toasts(self) -> None:
        ui, stack = self.ui, self.ui.window.inset(20, 124)
        self.toasts = [toast for toast in self.toasts if toast[2] > ui.now]
        for text, tone, _ in self.toasts:
            width = min(560.0, ui.measure(text) + 2)
            height = min(ui.height_of(text, ui.px(width)), 120) + 18
            box = stack.row(height).centred(width + 32, height)
            ui.fill(box, WELL, 8, tone_colour(tone))
            ui.paragraph(box.inset(15, 9), text, align="centre", most=6)

    def _present(self) -> None:
        title = " - ".join(filter(None, (self.screen.title[:200].replace("\0", ""), "Tabletop")))
        if title != self.window.title:
            self.window.title = title
        if self.ui.cursor != self._cursor:
            self._cursor = self.ui.cursor
            with suppress(pygame.error):  # not every video driver has cursors
                pygame.mouse.set_cursor(self._cursor)
        if not self.notice.up:
            self.window.flip()

    # Errors

    def _guarded(self, work: Callable[[], None], screen: Screen | None) -> None:
        try:
            work()
        except FileError as error:
            if not any(dialog.title == FILE_FAULT for dialog in self.dialogs):
                self.show(Message(FILE_FAULT, str(error)))
            self.ui.spend_input()
        except Exception as error:
            if not self._catching:
                raise
            self._report(error, screen)

    def _report(self, error: Exception, screen: Screen | None) -> None:
        lines = self.rescue()
        details = "".join(traceback.format_exception(error))
        print(details, file=sys.stderr)
        with suppress(OSError):
            log = user_folder() / "last-error.txt"
            log.write_text(details, encoding="utf-8", errors="replace")
            lines.append(f"The details are in {log}.")
        text = "\n".join([*lines, "", f"{type(error).__name__}: {error}"[:400]])
        self._broken, self.dialogs = screen, []
        answers = [("Carry on", None), ("Leave this screen", self.pop)]
        self.show(Question("Something went wrong", text, answers, cancel=False))
        self.ui.spend_input()

    def rescue(self) -> list[str]:
        """Have every screen save its work, and say where."""
        lines = []
        for screen in reversed(self.screens):
            try:
                lines.append(screen.rescue())
            except Exception as error:
                lines.append(f"Saving failed: {error}")
        return [line for line in lines if line]

    def close(self) -> None:
        while self.screens:
            self.screens.pop().close()
        self.prefs.save()
        self.window.destroy()


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in ("dummy", "offscreen") and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoScreen("no display was found")
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            size = (max(min(width, 1280), width * 9 // 10), max(min(height, 720), height * 7 // 8))
        window = pygame.Window("Tabletop", size, resizable=True)
    except pygame.error as error:
        raise NoScreen(error) from None
    window.minimum_size = (SMALLEST[0] * 3 // 4, SMALLEST[1] * 3 // 4)
    window.set_icon(icon("dice", 64, ACCENT))
    window.get_surface()
    pygame.key.set_repeat(350, 35)
    pygame.key.start_text_input()
    return window


def run(command: Command = "menu", path: Path | None = None) -> None:
    """Open the window, and return when it is closed. A faulty file raises FileError before it opens."""
    first = opener(path, command)
    app = App()
    try:
        app.push(first(app))
        app.frame()
        warmup.start()
        app.loop()
    except KeyboardInterrupt:
        print(*app.rescue(), sep="\n")
    finally:
        app.close()
        pygame.quit()
