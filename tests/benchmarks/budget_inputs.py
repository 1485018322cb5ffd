"""The files that the budgets are timed on."""

import base64
import json
import math
import pkgutil
import random
from importlib import import_module

import numpy as np
import shapely
from PIL import Image

import tabletop
from tabletop import Refused, Way, save_encounter, save_game, save_map, warmup
from tabletop.geometry.shapes import footprint
from tabletop.rules.core import RouteField
from tests.benchmarks.window import crowded_encounter
from tests.boards import random_board

RULESET = "cyborg-fever"
MOVES_A_ROUND = 10


def board_for(trial):
    return random_board(trial.seed, trial.size.board, trial.size.features)


def play_to(session, last_round):
    """A few figures step about in each round and the rest pass, so that nobody wins."""
    rng, moved = random.Random(0), {}
    while session.game.round < last_round:
        choice, movers = session.pending, moved.setdefault(session.game.round, set())
        moves = [(o, f) for o in choice.options if not o.refusal for f in o.fields if isinstance(f, RouteField)]
        if moves and choice.figure not in movers and len(movers) < MOVES_A_ROUND:
            movers.add(choice.figure)
            (option, field), body, turn = moves[0], session.game.body(choice.figure), rng.uniform(0, math.tau)
            try:
                session.answer(option.id, **{field.id: Way((body.x + math.cos(turn), body.y + math.sin(turn), 0))})
                continue
            except Refused:
                pass
        session.answer(choice.default)


def write(trial):
    # So that no part is timed compiling.
    warmup.load()
    for module in pkgutil.walk_packages(tabletop.__path__, "tabletop."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    board, folder, pixels = board_for(trial), trial.folder, trial.size.pixels
    save_map(board, folder / "map.toml")
    # As much as may be printed at true scale.
    part = random_board(trial.seed, (min(board.size[0], 140), min(board.size[1], 140)), trial.size.features)
    save_map(part, folder / "part.toml")
    encounter = crowded_encounter(board, RULESET, trial.size.figures)
    save_encounter(encounter, folder / "encounter.toml")
    session = encounter.start(1)
    play_to(session, trial.size.rounds)
    save_game(session, folder / "game.ttsave")

    blotches = np.random.default_rng(trial.seed).integers(0, 255, (pixels // 8, pixels // 8, 3), dtype=np.uint8)
    Image.fromarray(blotches).resize((pixels, pixels), Image.Resampling.BILINEAR).save(folder / "picture.jpg")
    squares = max(board.size) // 1.5
    rings = (shapely.get_coordinates(footprint(p.shape)) / 1.5 for p in board.pieces if p.kind == "wall")
    foreign = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": squares, "y": squares},
            "pixels_per_grid": pixels // squares,
        },
        "line_of_sight": [[{"x": x, "y": y} for x, y in ring.tolist()] for ring in rings],
        "portals": [],
        "image": base64.b64encode((folder / "picture.jpg").read_bytes()).decode(),
    }
    (folder / "foreign.dd2vtt").write_text(json.dumps(foreign))
