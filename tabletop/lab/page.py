"""The report as one HTML page, with its pictures inside it."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from tabletop.board import Board
from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import Bands
from tabletop.lab.drawing import HeatPainter, draw_places, heat_top
from tabletop.lab.findings import Finding, Place
from tabletop.lab.glance import SIDE_HEATS
from tabletop.lab.grid import Floats, Grid, zoned
from tabletop.lab.judging import judge
from tabletop.lab.lengths import show_length
from tabletop.lab.measures import measures
from tabletop.lab.playtest import TRACES
from tabletop.lab.results import Results
from tabletop.lab.survey import HEATS
from tabletop.render.image import board_image, image_camera
from tabletop.render.overlays import HEAT
from tabletop.render.pens import to_pillow
from tabletop.words import capitalised, possessive

WIDTH = 900  # pixels
BARS = 24  # the most that a chart has room to label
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


@dataclass(frozen=True)
class _Picture:
    title: str
    data: str
    note: str = ""
    top: str = ""  # what the hottest colour stands for


class _Pictures:
    def __init__(self, board: Board, grid: Grid) -> None:
        self._camera = image_camera(board, WIDTH, rulers=True)
        self._board = board_image(zoned(board).shareable(), WIDTH, rulers=True)
        self._heat = partial(HeatPainter().draw, camera=self._camera, board=board, grid=grid, alpha=175)
        self._camera.ui_scale = 1.35  # the page shows pictures smaller than they are

    def of(
        self, title: str, heat: Floats | None = None, note: str = "", unit: str = "", places: Sequence[Place] = ()
    ) -> _Picture:
        image, top = self._board.copy(), ""
        if heat is not None:
            self._heat(image, heat=heat, top=(high := heat_top(heat)))
            top = f"{high:.2g} {unit}" if unit else f"{high:.0%}"
        draw_places(image, self._camera, places)
        file = io.BytesIO()
        to_pillow(image).save(file, "JPEG", quality=85)
        return _Picture(title, base64.b64encode(file.getvalue()).decode(), note, top)

    def of_findings(
        self, findings: Sequence[Finding], mapped: Mapping[str, tuple[str, ...]], bands: Bands
    ) -> list[_Picture]:
        """The usual maps, and one for each further figure that has a band."""
        usual = {*keys for keys in mapped.values()}
        further = {capitalised(measures()[key].noun): (key,) for key in bands.others if key not in usual}
        pictures = []
        for title, keys in {**mapped, **further}.items():
            if places := [*finding.places for finding in findings if finding.key in keys]:
                crowded = keys[0].startswith("objective")  # every walk's label at once would hide the board
                pictures.append(self.of(title, places=[Place(p.shape) for p in places] if crowded else places))
        return pictures


def _analysis_part(analysis: Analysis, bands: Bands) -> dict[str, Any]:
    survey, findings = analysis.survey, judge(analysis, bands)
    draw, sides = _Pictures(survey.board, survey.grid), []
    for side, glance in analysis.glance.sides.items():
        own, zone = [finding for finding in findings if finding.side == side], f"{possessive(side)} zone"
        heats = [
            draw.of(f"{key.capitalize()} from {zone}", glance.heats[key], note) for key, note in SIDE_HEATS.items()
        ]
        sides.append((side, own, draw.of_findings(own, SIDE_MAPPED, bands) + heats))
    findings = [finding for finding in findings if not finding.side]
    heats = [draw.of(key.capitalize(), survey.heats[key], note) for key, note in HEATS.items()]
    step = max(1, math.ceil(len(shares := analysis.glance.sight.lengths) / BARS))
    bars = {show_length(survey.board, i).split()[0]: shares[i : i + step].sum() for i in range(0, len(shares), step)}
    pictures = heats + draw.of_findings(findings, MAPPED, bands)
    return {"findings": findings, "plan": draw.of("The board"), "pictures": pictures, "sides": sides, "sight": bars}


def _traces(results: Results) -> list[_Picture]:
    draw = _Pictures(results.board, results.grid)
    return [draw.of(title, results.heat(key), unit="a game") for key, title in TRACES.items() if results.a_game(key)]


def page_of(analysis: Analysis | None, results: Results | None, bands: Bands) -> str:
    layouts = [one for one in (results, results and results.against) if one]
    page = {
        "analysis": analysis,
        "ramp": ", ".join(f"rgb{colour}" for colour in HEAT),
        "layouts": [(one, _traces(one)) for one in layouts],
        **(_analysis_part(analysis, bands) if analysis else {}),
    }
    board = analysis.survey.board if analysis else layouts[0].board
    name = board.name if analysis else layouts[0].playtest.encounter.plan.name
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    templates.globals["BARS"] = BARS
    templates.filters["possessive"] = possessive
    templates.filters["share"] = lambda share: "none" if share is None else f"{share:.0%}"
    templates.filters["inches"] = lambda inches: "no way" if inches is None else show_length(board, inches)
    return templates.get_template("page.html").render(page, name=name or "Untitled", board=board)
