import os
import shutil
import subprocess
import sys

import pytest

from tabletop import warmup
from tabletop.paths import PACKAGE


def run(code, **options):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_sight_and_the_warm_up_import_no_numba():
    code = """
import sys
from tabletop import Board, Figure, Table
from tabletop import warmup
table = Table(Board("", (9, 9)))
a = Figure(1, 1)
print(table.sight(a, Figure(5, 5)).visible, table.sees_point(a, (5, 5, 1)), "numba" in sys.modules)
"""
    assert run(code) == "True True False"


def test_once_ready_no_kind_of_input_needs_a_compile():
    warmup.load()
    code = """
import time
import numpy as np
from numba.core import event
from tabletop import Figure, Table
from tabletop import warmup
from tabletop.bots.bot import play_out
from tabletop.bots.standard import StandardBot
from tabletop.files.encounters import load_encounter, shipped_encounters
from tests.boards import random_board
with event.install_recorder("numba:compile") as compiles:
    while not warmup.ready():
        time.sleep(0.05)
    table = Table(random_board(1))
    table.visible_area(Figure(1, 2, 0), 1)
    points = np.asfortranarray(np.arange(1800, dtype=np.float32).reshape(-1, 3) % 29)
    points.flags.writeable = False
    for count in (1, 2, 600):
        table.intervisibility(points, points[:count])
        table.intervisibility([(1, 2, 3)], points[:count])
    for path in shipped_encounters():
        session = load_encounter(path).start(1, recording=False)
        list(play_out(session, dict.fromkeys(session.game.setup.by_name, StandardBot(1)), 2))
print(len(compiles.buffer))
"""
    assert run(code, cwd=PACKAGE.parent) == "0"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
@pytest.mark.parametrize("has_cache", [True, False])
def test_kernels_compile_where_the_package_cannot_be_written_to(tmp_path, has_cache):
    shutil.copytree(PACKAGE, tmp_path / "tabletop", ignore=shutil.ignore_patterns("__pycache__"))
    kernels, cache = tmp_path / "tabletop/geometry/kernels", tmp_path / "cache"
    (kernels / "tiny.py").write_text("from .jit import kernel\n@kernel\ndef double(x): return 2 * x\n")
    # A file in a folder's place stops even the superuser.
    (kernels / "__pycache__").touch()
    if not has_cache:
        cache.touch()
    env = os.environ | {"XDG_CACHE_HOME": str(cache), "NUMBA_CACHE_DIR": ""}
    assert run("from tabletop.geometry.kernels.tiny import double; print(double(4))", cwd=tmp_path, env=env) == "8"
    assert any(tmp_path.rglob("*.nbi")) == has_cache
