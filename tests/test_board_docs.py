import re
import tomllib
from pathlib import Path

import pytest

from tabletop import Figure, Table
from tabletop.board import KINDS
from tabletop.files.maps import board_from_table

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", ["maps.md", "measuring.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})


def test_the_example_maps_objective_can_be_reached():
    board = board_from_table(tomllib.loads(blocks("maps.md", "toml")[0]), "example")
    assert Table(board).route(Figure(2, 12), board.objectives[0].at)


def test_the_table_of_kinds_gives_the_presets():
    page = (DOCS / "maps.md").read_text("utf-8")
    for name, kind in KINDS.items():
        assert re.search(rf"\| `{name}` \|.*\| {kind.height:g} \| {kind.thickness:g} \| {kind.material} \|", page)
