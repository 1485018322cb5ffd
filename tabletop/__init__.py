"""A battlefield simulator with measured movement. Exports load on first use, so `--help` stays quick."""

lazy from tabletop.board import Board, Figure, Going, Piece
lazy from tabletop.bots.standard import StandardBot
lazy from tabletop.files.choosing import choose_pictures, withheld_pictures
lazy from tabletop.files.encounter_writing import save_encounter
lazy from tabletop.files.encounters import load_encounter
lazy from tabletop.files.maps import load_map, save_map
lazy from tabletop.files.parties import load_party, save_party
lazy from tabletop.files.restaging import encounter_from_game
lazy from tabletop.files.saves import load_game, save_game
lazy from tabletop.files.uvtt import import_uvtt
lazy from tabletop.game.log import Log
lazy from tabletop.game.session import Session
lazy from tabletop.lab.analysis import analyze
lazy from tabletop.lab.bands import Bands
lazy from tabletop.lab.blank import blank_board
lazy from tabletop.lab.figures import analysis_json
lazy from tabletop.lab.judging import judge
lazy from tabletop.lab.playtest import Playtest
lazy from tabletop.lab.report import save_report
lazy from tabletop.lab.search import generate
lazy from tabletop.lab.simulation import PlaytestJob, simulate
lazy from tabletop.lab.stock import load_collection
lazy from tabletop.reading import FileError
lazy from tabletop.rules.core import Answer, Refused, Way
lazy from tabletop.table import Table

__all__ = [
    "Answer",
    "Bands",
    "Board",
    "Figure",
    "FileError",
    "Going",
    "Log",
    "Piece",
    "Playtest",
    "PlaytestJob",
    "Refused",
    "Session",
    "StandardBot",
    "Table",
    "Way",
    "analysis_json",
    "analyze",
    "blank_board",
    "choose_pictures",
    "encounter_from_game",
    "generate",
    "import_uvtt",
    "judge",
    "load_collection",
    "load_encounter",
    "load_game",
    "load_map",
    "load_party",
    "save_encounter",
    "save_game",
    "save_map",
    "save_party",
    "save_report",
    "simulate",
    "withheld_pictures",
]
