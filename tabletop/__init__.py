"""A battlefield simulator with measured movement. Exports load on first use, so `--help` stays quick."""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "Answer": "rules.core",
    "Bands": "lab.bands",
    "Board": "board",
    "Figure": "board",
    "FileError": "reading",
    "Going": "board",
    "Log": "game.log",
    "Piece": "board",
    "Playtest": "lab.playtest",
    "PlaytestJob": "lab.simulation",
    "Refused": "rules.core",
    "Session": "game.session",
    "StandardBot": "bots.standard",
    "Table": "table",
    "Way": "rules.core",
    "analysis_json": "lab.figures",
    "analyze": "lab.analysis",
    "blank_board": "lab.blank",
    "choose_pictures": "files.choosing",
    "encounter_from_game": "files.restaging",
    "generate": "lab.search",
    "import_uvtt": "files.uvtt",
    "judge": "lab.judging",
    "load_collection": "lab.stock",
    "load_encounter": "files.encounters",
    "load_game": "files.saves",
    "load_map": "files.maps",
    "load_party": "files.parties",
    "save_encounter": "files.encounter_writing",
    "save_game": "files.saves",
    "save_map": "files.maps",
    "save_party": "files.parties",
    "save_report": "lab.report",
    "simulate": "lab.simulation",
    "withheld_pictures": "files.choosing",
}
__all__ = [*_EXPORTS]


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
    return getattr(import_module(f"tabletop.{_EXPORTS[name]}"), name)
