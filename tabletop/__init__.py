"""A battlefield simulator with measured movement. Exports load on first use, so `--help` stays quick."""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "Answer": "rules.core",
    "Refused": "rules.core",
    "Session": "game.session",
    "Way": "rules.core",
    "load_encounter": "files.encounters",
    "load_game": "files.saves",
    "load_party": "files.parties",
    "save_encounter": "files.encounter_writing",
    "encounter_from_game": "files.restaging",
    "save_game": "files.saves",
    "save_party": "files.parties",
    "Board": "board",
    "Figure": "board",
    "FileError": "reading",
    "Going": "board",
    "Piece": "board",
    "Table": "table",
    "Playtest": "lab.playtest",
    "PlaytestJob": "lab.simulation",
    "simulate": "lab.simulation",
    "Bands": "lab.findings",
    "analyze": "lab.analysis",
    "judge": "lab.judging",
    "generate": "lab.search",
    "load_collection": "lab.stock",
    "save_report": "lab.report",
    "import_uvtt": "files.uvtt",
    "load_map": "files.maps",
    "save_map": "files.maps",
}
__all__ = [*_EXPORTS]


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
    return getattr(import_module(f"tabletop.{_EXPORTS[name]}"), name)
