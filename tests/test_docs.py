import re
import shutil
import tomllib
from pathlib import Path

import pytest

from tabletop import Figure, Table, load_encounter
from tabletop.board import KINDS
from tabletop.files.armouries import load_armoury
from tabletop.files.maps import board_from_table

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def pages_with(language):
    return [page.name for page in sorted(DOCS.glob("*.md")) if f"```{language}\n" in page.read_text("utf-8")]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A scratch folder that has the shipped maps where a clone has them."""
    shutil.copytree(DOCS.parent / "maps", tmp_path / "maps")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_examples_run(page, checkout):
    exec("\n".join(blocks(page, "python")), {})


def test_the_example_encounter_and_armoury_load(checkout):
    for name, text in zip(("encounter.toml", "armoury.toml"), blocks("files.md", "toml"), strict=False):
        (checkout / name).write_text(text, encoding="utf-8")
    assert len(load_encounter("encounter.toml").game.standing()) == 3
    assert "Giant" in load_armoury(checkout / "armoury.toml")[1]["profiles"]


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_example_maps_objective_can_be_reached():
    board = board_from_table(tomllib.loads(blocks("maps.md", "toml")[0]), "example")
    assert Table(board).route(Figure(2, 12), board.objectives[0].at)


def test_the_table_of_kinds_gives_the_presets():
    page = (DOCS / "maps.md").read_text("utf-8")
    for name, kind in KINDS.items():
        assert re.search(rf"\| `{name}` \|.*\| {kind.height:g} \| {kind.thickness:g} \| {kind.material} \|", page)
