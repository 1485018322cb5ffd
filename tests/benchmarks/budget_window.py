"""The budgets of the window, once it is open."""

import gc
import math
import time
from dataclasses import replace

from tabletop import load_game, warmup
from tabletop.client.editor.edits import with_picture
from tabletop.client.editor.filing import read_picture
from tabletop.rules import ruleset_names
from tests.benchmarks.budget_inputs import RULESET, board_for
from tests.benchmarks.budget_start import Watched
from tests.benchmarks.budgets import CLICK, FRAME, Row
from tests.benchmarks.window import (
    WINDOW,
    count_cpu_time,
    crowded_encounter,
    doors,
    drags,
    long_log,
    next_mover,
    peak_megabytes,
    percentile,
    timed,
)
from tests.client.driving import Driver
from tests.client.editor.drafter import Drafter
from tests.client.play.player import Player


def _ready(trial):
    if trial.cpu:
        count_cpu_time()
    warmup.load()


def _rest(d):
    """As the window does whenever it first falls idle in a screen."""
    d.until(lambda: not d.app.busy, 5000)
    gc.freeze()


def _frames(job, seconds):
    return Row(job, percentile(seconds), FRAME, f"slowest {1000 * max(seconds):.0f} ms")


def opening(trial):
    _ready(trial)
    d = Driver(WINDOW)
    _rest(d)
    window = Watched(d.app)
    files = {
        "an encounter": "encounter.toml", "a save": "game.ttsave", "a map": "map.toml", "a picture": "picture.jpg",
        "a Universal VTT file": "foreign.dd2vtt",
    }  # fmt: skip
    jobs = {f"Click {label}": (d.click, label) for label in ("Map editor", "Stage an encounter", "Terrain lab")}
    jobs |= {f"Open {noun}": (d.drop, trial.folder / name) for noun, name in files.items()}
    for job, (act, what) in jobs.items():
        yield window.click(job, lambda act=act, what=what: act(what))
        d.app.pop()
        _rest(d)
        d.app.dialogs = []  # such as the offer to recover what was just left
        d.frames(2)
    yield window.click("Click Continue", lambda: d.click("Continue"))
    yield window.click("Watch the replay", d.screen.menus.replay)
    d.app.close()


def playing(trial):
    _ready(trial)
    p = Player(load_game(trial.folder / "game.ttsave"), WINDOW)
    _rest(p)
    window, session = Watched(p.app), p.session
    p.view.camera.set_scale(20)
    yield _frames("Drag a figure, every overlay on", drags(p, 120))
    yield Row("Slowest frame after a door is worked", max(doors(p)), CLICK)

    def slowest(job, act, budget):
        frames = [max(window.frames(lambda: (act(), p.frames(6)))) for _ in range(5)]
        return Row(job, percentile(frames, 0.5), budget, f"at worst {1000 * max(frames):.0f} ms")

    def move():
        body = next_mover(p).body
        p.tap((body.x + 1.5, body.y + 1.5))

    next_mover(p)
    p.move((5, 5))
    yield slowest("Pass, with its autosave: slowest frame", lambda: session.answer(session.pending.default), CLICK)
    yield slowest("Undo: slowest frame", lambda: p.key("ctrl+z"), FRAME)
    yield slowest("Redo: slowest frame", lambda: p.key("ctrl+y"), FRAME)
    p.play.menus.saved_as = trial.folder / "again.ttsave"
    yield slowest("Save: slowest frame", lambda: p.key("ctrl+s"), FRAME)
    yield slowest("Click a move: slowest frame", move, CLICK)
    yield _frames("Scroll a log of 5,000 lines", long_log(p))
    yield Row("Peak memory in play", peak_megabytes(), 500, unit="MB")
    p.app.close()


def odds(trial):
    _ready(trial)
    for ruleset in ruleset_names():
        p = Player(crowded_encounter(board_for(trial), ruleset, trial.size.figures).start(1), WINDOW)
        _rest(p)
        waits, frames = [], []
        for _ in range(200):
            if len(waits) >= 4:
                break
            if target := _target(p):
                p.view.camera.centre_on(p.where(target))
                p.move((5, 5))
                _rest(p)
                taken = [timed(p.move, p.at(target))]
                while p.orders.odds and not p.orders.odds.chances:
                    taken.append(timed(p.frames))
                if p.orders.odds:
                    taken.append(timed(p.frames))  # they are worked out after one frame is shown, for the next
                    waits.append(sum(max(frame, FRAME) for frame in taken[:-1]) + taken[-1])
                    frames += taken + [timed(p.frames) for _ in range(10)]
            p.session.answer(p.session.pending.default)
            p.frames()
        yield Row(f"Odds appear, {ruleset}: slowest of four", max(waits, default=math.nan), CLICK)
        yield _frames(f"Frames while odds are worked out, {ruleset}", frames or [math.nan])
        p.app.close()


def watching(trial):
    _ready(trial)
    encounter = crowded_encounter(board_for(trial), RULESET, trial.size.figures)
    bots = tuple(side.model_copy(update={"player": "bot"}) for side in encounter.plan.side)
    p = Player(encounter.edited(side=bots).start(1), WINDOW, speed=1)
    gc.freeze()
    yield _frames("Frames while bots play", [timed(p.frames) for _ in range(600)])
    p.app.close()


def _target(p):
    """A figure that a click would attack."""
    choice, game = p.orders.choice, p.session.game
    if choice and choice.figure:
        here = p.where(choice.figure)
        for enemy in sorted(game.enemies(choice.figure), key=lambda one: math.dist(here, p.where(one)))[:5]:
            aims = p.orders.aims_on(enemy, p.orders.quick)
            if any(aim.complete and aim.preview.odds_on and not aim.refusal for aim in aims):
                return enemy
    return None


def editing(trial):
    _ready(trial)
    board = board_for(trial)
    pictured = with_picture(replace(board, pieces=board.pieces[:50]), *read_picture(trial.folder / "picture.jpg"))
    for name, shown in (("a picture (1,000 or 4,000 px)", pictured), ("a drawn board", board)):
        d = Drafter(size=WINDOW, board=shown)
        _rest(d)
        window, camera = Watched(d.app), d.editor.bench.view.camera
        x, y = camera.viewport.center
        d.move((x, y))
        zooms = window.frames(lambda d=d: [d.wheel(turn) for turn in [1] * 25 + [-1] * 25])
        yield _frames(f"Zoom right in and out of {name}", zooms)
    camera.set_scale(20)
    camera.centre_on([side / 2 for side in board.size])

    def circle(frames):
        for n in range(frames):
            d.move((x + 250 * math.cos(n / 12), y + 200 * math.sin(n / 12)))
            d.frames(0 if n % 15 else 14)  # what is slow waits for a rest

    d.editor.bench.tab = "Palette"
    _rest(d)
    d.click("Three-storey ruin")
    yield _frames("A palette piece follows the pointer", window.frames(lambda: circle(75)))
    d.key("esc")
    d.click("Test figure")
    _rest(d)
    d.move((x, y))
    d.press()
    yield _frames("Drag the test figure", window.frames(lambda: circle(75)))
    d.release()
    started = time.perf_counter()
    d.editor.bench.edit("Remove a piece", replace(board, pieces=board.pieces[1:]))
    yield Row(
        "Slowest frame after an edit", time.perf_counter() - started + max(timed(d.frames) for _ in range(6)), CLICK
    )
    d.app.close()
