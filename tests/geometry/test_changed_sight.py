import random
from dataclasses import replace

import pytest

from tabletop.table import Table
from tests.boards import random_board, random_figure


@pytest.mark.parametrize("seed", range(4))
def test_a_table_whose_doors_have_been_worked_sees_as_a_new_one_does(seed):
    rng, board = random.Random(seed), random_board(seed, features=20)
    doors = [replace(piece, kind="door") if piece.kind == "wall" else piece for piece in board.pieces]
    table = Table(replace(board, pieces=tuple(doors)))
    for _ in range(5):
        pieces = (replace(p, state=rng.choice(("open", "closed", "locked"))) if p.kind == "door" else p for p in doors)
        table = table.changed(replace(board, pieces=tuple(pieces)))
        shut = Table(replace(board, pieces=tuple(piece for piece in table.board.pieces if not piece.is_open)))
        for _ in range(20):
            a, b = random_figure(rng, board), random_figure(rng, board)
            assert table.sight(a, b).hidden == pytest.approx(shut.sight(a, b).hidden)
            assert table.sees_point(a, b.eye) == shut.sees_point(a, b.eye)
