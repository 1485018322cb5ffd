"""Reports: one self-contained HTML page, or the numbers as JSON or CSV."""

import base64
import csv
import io
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.board import Board
from tabletop.files.writing import write_atomically
from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import USUAL, Bands
from tabletop.lab.figures import analysis_json
from tabletop.lab.findings import Finding, Place
from tabletop.lab.glance import SIDE_HEATS
from tabletop.lab.grid import Floats, Grid, zoned
from tabletop.lab.judging import judge
from tabletop.lab.lengths import show_length
from tabletop.lab.playtest import TRACES
from tabletop.lab.results import Results
from tabletop.lab.survey import HEATS
from tabletop.reading import refusal
from tabletop.words import possessive

SUFFIXES = (".html", ".json", ".csv")
WIDTH = 900  # pixels
MAPPED = {
    "The emptiest and most crowded parts": ("coverage",),
    "The largest patch of each common kind of terrain": ("mix",),
    "Zones and open ground": ("hidden", "gap"),
    "The longest fire lanes": ("lanes",),
    "The best vantage points": ("vantages",),
    "Walks to the objectives": ("objective",),
    "Gaps, pockets and floors out of reach": ("gaps", "pockets", "floors"),
    "Brinks": ("brinks",),
}
SIDE_MAPPED = {
    "Its fire lanes, open ground and gaps": ("side_lanes", "side_ground", "side_gaps"),
    "Vantage points and brinks nearest to it, and what it can't reach": ("side_vantages", "side_brinks", "side_access"),
}


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise refusal(path, "a report's name must end in .html, .json or .csv")


def save_report(
    path: str | Path, analysis: Analysis | None = None, results: Results | None = None, bands: Bands = USUAL
) -> None:
    """Of an analysis, a playtest or both, in the format that the name ends in."""
    check_suffix(path := Path(path))
    if analysis is None and results is None:
        raise ValueError("a report needs an analysis or a playtest's results")
    numbers = results.to_json() if results else {}
    if analysis:
        numbers = analysis_json(analysis, bands) | ({"playtest": numbers} if results else {})
    if path.suffix.lower() == ".html":
        data = _page(analysis, results, bands).encode(errors="replace")
    elif path.suffix.lower() == ".json":
        data = json.dumps(numbers, indent=2, allow_nan=False).encode() + b"\n"
    else:
        rows = _games(results) if results and not analysis else [("figure", "value"), *_flattened(numbers, "")]
        text = io.StringIO()
        csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
        data = text.getvalue().encode("utf-8-sig", errors="replace")  # the mark tells spreadsheets the encoding
    write_atomically(path, data)


def reporting(path: Path, analysis: Analysis | None, results: Results | None, bands: Bands) -> Iterator[Path]:
    """For a `Worker`."""
    save_report(path, analysis, results, bands)
    yield path


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _flattened(value: Any, name: str) -> Iterator[Sequence[Any]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(item, f"{name}.{key}" if name else str(key))
    else:
        yield name, value


def _games(results: Results) -> list[Sequence[Any]]:
    keys = ("number", "seed", "swapped", "reversed_order", "first", "winner", "rounds", "unfinished", "error")
    layouts = [results, *filter(None, [results.against])]
    rows = [(one.board.name, *(getattr(game, key) for key in keys)) for one in layouts for game in one.played]
    return [("layout", "game", *keys[1:]), *rows]


@dataclass(frozen=True)
class _Picture:
    title: str
    data: str
    note: str = ""
    top: str = ""  # what the hottest colour stands for


class _Pictures:
    def __init__(self, board: Board, grid: Grid) -> None:
        from tabletop.lab.drawing import HeatPainter
        from tabletop.render.image import board_image, image_camera

        self._camera = image_camera(board, WIDTH, rulers=True)
        self._board = board_image(zoned(board).shareable(), WIDTH, rulers=True)
        self._heat = partial(HeatPainter().draw, camera=self._camera, board=board, grid=grid, alpha=175)
        self._camera.ui_scale = 1.35  # the page shows pictures smaller than they are

    def of(
        self, title: str, heat: Floats | None = None, note: str = "", unit: str = "", places: Sequence[Place] = ()
    ) -> _Picture:
        import pygame
        from PIL import Image

        from tabletop.lab.drawing import draw_places, heat_top

        image, top = self._board.copy(), ""
        if heat is not None:
            self._heat(image, heat=heat, top=(high := heat_top(heat)))
            top = f"{high:.2g} {unit}" if unit else f"{high:.0%}"
        draw_places(image, self._camera, places)
        file = io.BytesIO()
        Image.frombytes("RGB", image.get_size(), pygame.image.tobytes(image, "RGB")).save(file, "JPEG", quality=85)
        return _Picture(title, base64.b64encode(file.getvalue()).decode(), note, top)


def _side_part(
    analysis: Analysis, side: str, findings: list[Finding], draw: _Pictures
) -> tuple[str, list[Finding], list[_Picture]]:
    own, zone = [finding for finding in findings if finding.side == side], f"{possessive(side)} zone"
    pictures = []
    for title, keys in SIDE_MAPPED.items():
        if places := [place for finding in own if finding.key in keys for place in finding.places]:
            pictures.append(draw.of(title, places=places))
    for key, heat in analysis.glance.sides[side].heats.items():
        pictures.append(draw.of(f"{key.capitalize()} from {zone}", heat, SIDE_HEATS[key]))
    return side, own, pictures


def _page(analysis: Analysis | None, results: Results | None, bands: Bands) -> str:
    import jinja2

    from tabletop.render.overlays import HEAT

    page: dict[str, Any] = {"analysis": analysis, "ramp": ", ".join(f"rgb{colour}" for colour in HEAT), "layouts": []}
    if analysis:
        board, findings = analysis.survey.board, judge(analysis, bands)
        draw = _Pictures(board, analysis.survey.grid)
        pictures = [draw.of(key.capitalize(), analysis.survey.heats[key], note) for key, note in HEATS.items()]
        for title, keys in MAPPED.items():
            if places := [place for finding in findings if finding.key in keys for place in finding.places]:
                bare = [Place(place.shape) for place in places]
                pictures.append(draw.of(title, places=bare if "objective" in keys else places))
        page["sides"] = [_side_part(analysis, side, findings, draw) for side in analysis.sides]
        findings = [finding for finding in findings if not finding.side]
        step = max(1, math.ceil(len(shares := analysis.glance.sight.lengths) / 24))
        bars = {show_length(board, i).split()[0]: shares[i : i + step].sum() for i in range(0, len(shares), step)}
        page |= {"findings": findings, "plan": draw.of("The board"), "pictures": pictures, "sight": bars}
    for one in filter(None, [results, results and results.against]):
        draw = _Pictures(one.board, one.grid)
        traces = [draw.of(title, one.heat(key), unit="a game") for key, title in TRACES.items() if one.a_game(key)]
        page["layouts"].append((one, traces))
    board = analysis.survey.board if analysis else page["layouts"][0][0].board
    name = board.name if analysis or not results else results.playtest.encounter.plan.name
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    templates.filters["possessive"] = possessive
    templates.filters["share"] = lambda share: "none" if share is None else f"{share:.0%}"
    templates.filters["inches"] = lambda inches: "no way" if inches is None else show_length(board, inches)
    return templates.get_template("report.html").render(page, name=name or "Untitled", board=board)
