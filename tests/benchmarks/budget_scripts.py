"""The budgets of the command line and of Python, and how the work grows."""

import gc
import resource
import subprocess
import sys
import time

from tabletop import (
    Figure,
    Table,
    encounter_from_game,
    import_uvtt,
    load_encounter,
    load_game,
    load_map,
    save_encounter,
    save_game,
    save_map,
    warmup,
)
from tabletop.files.saves import SaveWriter
from tabletop.game.log import Log
from tabletop.render.image import board_image
from tabletop.rules.core import GM
from tests.benchmarks.budget_inputs import RULESET, board_for, play_to
from tests.benchmarks.budgets import FRAME, Row
from tests.benchmarks.window import count_cpu_time, crowded_encounter, peak_megabytes, timed


def commands(trial):
    def clock():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if trial.cpu else time.perf_counter()

    def run(line):
        started = clock()
        command = [sys.executable, "-m", "tabletop", *line.split()]
        subprocess.run(command, cwd=trial.folder, capture_output=True, check=True)
        return clock() - started

    yield Row("`--help`", min(run("--help") for _ in range(3)), 0.3)
    x, y, _ = next(iter(load_encounter(trial.folder / "encounter.toml").game.tokens.values())).body.position
    for line in (
        "check map.toml",
        "check encounter.toml",
        "check game.ttsave",
        "measure map.toml --from {x},{y} --to {y},{y}",
        "import foreign.dd2vtt -o imported.toml",
        "render encounter.toml -o board.png",
        "render map.toml --sheet -o sheet.pdf",
        "render part.toml -o tiles.pdf",
    ):
        yield Row(f"`{line.partition(' --from')[0]}`", run(line.format(x=x, y=y)))


def python(trial):
    if trial.cpu:
        count_cpu_time()
    folder = trial.folder
    warmup.load()
    session = load_game(folder / "game.ttsave")
    table, bodies = Table(session.game.field.board), [token.body for token in session.game.tokens.values()]
    Table(load_map(folder / "map.toml")).reach(Figure(1, 1), 1)
    table.knockback(bodies[0], (0, 0), 1)

    def mean(measure):
        return sum(timed(measure, bodies[n], bodies[n + 1 :]) for n in range(8)) / 8

    yield Row("`load_map`", timed(load_map, folder / "map.toml"))
    yield Row("`load_encounter`", timed(load_encounter, folder / "encounter.toml"))
    yield Row("`import_uvtt`", timed(import_uvtt, folder / "foreign.dd2vtt"))
    yield Row("`save_map`", timed(save_map, table.board, folder / "scripted.toml"))
    yield Row("`save_encounter`", timed(save_encounter, encounter_from_game(session.game), folder / "restaged.toml"))
    yield Row("`load_game`", timed(load_game, folder / "game.ttsave"))
    yield Row("`save_game`", timed(save_game, session, folder / "scripted.ttsave"))
    yield Row("`Session.undo`", timed(session.undo), FRAME)
    yield Row("`Table.sight`", mean(lambda a, others: table.sight(a, others[0], others[1:]).hidden))
    yield Row("`Table.visible_area`", mean(lambda a, _: table.visible_area(a)))
    yield Row("`Table.route`", mean(lambda a, others: table.route(a, (a.x + 4, a.y + 4), others, 12)))
    yield Row("`Table.reach`", mean(lambda a, others: table.reach(a, 6, others)))
    yield Row("`Table.knockback`", mean(lambda a, others: table.knockback(a, (0, 0), 3, others)))


def growth(trial):
    if trial.cpu:
        count_cpu_time()
    path, save = trial.folder / "grown.toml", trial.folder / "grown.ttsave"
    board = board_for(trial)
    save_encounter(crowded_encounter(board, RULESET, trial.size.figures), path)
    sessions = [load_encounter(path).start(1) for _ in range(2)]
    session = sessions[0]
    gc.freeze()

    def best(*act):
        """The first run also fills caches, which would flatter the ratios."""
        return min(timed(*act) for _ in range(2))

    yield Row("Read the encounter", best(load_encounter, path))
    yield Row("Draw the board, 1,600 px wide", best(board_image, board, 1600))
    yield Row("Play the game", best(lambda: play_to(sessions.pop(), trial.size.rounds + 1)))
    yield Row("Write out its log", best(lambda: Log(session, GM).text()))
    yield Row("Save it", best(save_game, session, save))
    yield Row("Load it", best(load_game, save))
    writer = SaveWriter(session)
    writer.parts()
    session.answer(session.pending.default)
    yield Row("Prepare one more autosave", timed(writer.parts))
    yield Row("Undo", timed(session.undo))
    yield Row("Size of the save", save.stat().st_size / 1024, unit="KB")
    yield Row("Peak memory", peak_megabytes(), unit="MB")
