"""A survey's findings: what the terrain covers and hides."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.lab.bands import USUAL, Band, Bands
from tabletop.lab.findings import Finding, Place
from tabletop.lab.judging.notes import circle, note
from tabletop.lab.judging.verdicts import held, weighed
from tabletop.lab.lengths import show_length, show_point
from tabletop.lab.measures import COVERING, EXPOSING, FILL
from tabletop.lab.survey import Survey
from tabletop.words import capitalised, phrases, possessive

UNEVEN = 0.1  # a difference between the sides' shares that is worth a sentence
NAMED = 4  # kinds of terrain in one sentence
HIDING = ("Put tall, solid pieces in front of what the threat map colours.", "")


def judge_survey(survey: Survey, bands: Bands = USUAL) -> list[Finding]:
    board = survey.board
    found = [*_main(survey, bands), *held([*_mix(survey, bands), *_heats(survey)], bands, board)]
    return found + [*held(_side(survey, side, bands), bands, board, side) for side in survey.sides]


def _against(value: float, band: Band) -> str:
    where = "below" if value < band[0] else "above" if value > band[1] else "within"
    return f"{where} the band of {100 * band[0]:g}% to {100 * band[1]:g}%"


def _most_exposed(survey: Survey, within: BaseGeometry | None = None) -> tuple[Place, ...]:
    exposure, centres = np.nan_to_num(survey.heats["exposure"]).ravel(), survey.grid.centres()
    if within is not None:
        exposure = exposure * shapely.intersects_xy(within, *centres.T)
    worst = Place(shapely.Point(centres[exposure.argmax()]), f"Most exposed: {exposure.max():.0%}")
    return (worst,) if exposure.any() else ()


def _main(survey: Survey, bands: Bands) -> Iterator[Finding]:
    board, coverage, visible = survey.board, survey.coverage, survey.mean_visible_share
    (sparse, emptiest), *_, (dense, fullest) = survey.ninths
    ninths = Place(emptiest, f"Emptiest: {sparse:.0%}"), Place(fullest, f"Most crowded: {dense:.0%}")
    text = f"Terrain covers {coverage:.1%} of the board, {_against(coverage, bands.coverage)}."
    yield weighed(note("coverage", text, coverage, *ninths), bands.coverage, COVERING)
    text = f"A figure sees {visible:.1%} of the ground on average, {_against(visible, bands.visible)}."
    yield weighed(note("visible", text, visible, *_most_exposed(survey)), bands.visible, EXPOSING)
    hidden = {side: figures.hidden for side, figures in survey.sides.items() if figures.hidden is not None}
    if hidden:
        zones = (Place(survey.sides[side].zone, f"{side}: {share:.0%} hidden") for side, share in hidden.items())
        (first, share), *others = hidden.items()
        rest = "".join(f", {possessive(side)} {other:.0%}" for side, other in others)
        text = f"{possessive(first)} zone is {share:.0%} hidden from the enemy's{rest}; "
        text += f"{100 * bands.hidden:g}% or more is wanted."
        text += " Strips at the ends stand in for the zones." * survey.zones_assumed
        yield weighed(note("hidden", text, min(hidden.values()), *zones), (bands.hidden, 1.0), HIDING)
    text = f"The largest open ground is {show_length(board, survey.gap)} across, "
    text += f"at {show_point(board, survey.gap_at)}; the limit is {show_length(board, bands.gap)}."
    yield weighed(note("gap", text, survey.gap, circle(board, survey.gap_at, survey.gap)), (0.0, bands.gap), ("", FILL))
    for side in (side for side in survey.sides if side not in hidden):
        text = capitalised(f"{possessive(side)} zone has nowhere to stand.")
        yield Finding("zone", text, "warning", places=(Place(survey.sides[side].zone),))


def _commonest(mix: dict[str, float]) -> dict[str, str]:
    """Each with its share in words."""
    return {kind: f"{kind} {share:.0%}" for kind, share in list(mix.items())[:NAMED] if share >= 0.005}


def _mix(survey: Survey, bands: Bands) -> Iterator[Finding]:
    if survey.coverage:
        (kind, share), named = next(iter(survey.mix.items())), _commonest(survey.mix)
        text = f"The commonest kind of terrain is {kind}, at {share / survey.coverage:.0%} of it all."
        text += f" Of the board: {', '.join(named.values())}." * (len(named) > 1)
        places = [Place(survey.patches[other][0], words) for other, words in (named or {kind: kind}).items()]
        yield note("mix", text, share / survey.coverage, *places)
    else:
        yield note("mix", "The board has no terrain.", 0.0, quiet=True)
    for kind in bands.by_kind("mix"):
        share, patches = survey.mix.get(kind, 0.0), survey.patches.get(kind, ())
        yield note(f"mix.{kind}", f"{kind} terrain covers {share:.1%} of the board.", share, *map(Place, patches))


def _heats(survey: Survey) -> Iterator[Finding]:
    def parts(key: str) -> Iterator[Place]:
        return (Place(one.part, f"{side}: {getattr(one, key):.0%}") for side, one in survey.sides.items())

    text = f"A figure has cover against {survey.mean_cover:.0%} of those who see it, on average."
    yield note("cover", text, survey.mean_cover, *parts("cover"))
    for key, what in (("exposure", "is more exposed"), ("cover", "has more cover")):
        (low, least), *_, (high, most) = sorted((getattr(one, key), side) for side, one in survey.sides.items())
        text = f"{possessive(most)} part of the board {what} than {possessive(least)}: {high:.0%} against {low:.0%}."
        if f"{high:.0%}" == f"{low:.0%}":
            text = f"{key} is {high:.0%} in each side's part of the board."
        yield note(f"uneven_{key}", text, high - low, *parts(key), quiet=high - low < UNEVEN)


def _side(survey: Survey, side: str, bands: Bands) -> Iterator[Finding]:
    board, own = survey.board, survey.sides[side]
    zone, part = f"{possessive(side)} zone", f"{possessive(side)} part of the board"
    mix = ", ".join(_commonest(own.zone_mix).values())
    text = phrases(f"Terrain covers {own.zone_coverage:.0%} of {zone}", mix, between=": ")
    yield note("side_coverage", f"{text}.", own.zone_coverage)
    for kind in bands.by_kind("side_mix"):
        share = own.zone_mix.get(kind, 0.0)
        yield note(f"side_mix.{kind}", f"{kind} terrain covers {share:.1%} of {zone}.", share)
    text = f"In {part}, a figure is seen from {own.exposure:.0%} of the ground on average."
    yield note("side_exposure", text, own.exposure, Place(own.part), *_most_exposed(survey, own.part))
    text = f"In {part}, a figure has cover against {own.cover:.0%} of those who see it."
    yield note("side_cover", text, own.cover, Place(own.part, f"{own.cover:.0%} cover"))
    text = f"has open ground {show_length(board, own.gap)} across" if own.gap else "has no open ground"
    yield note("side_ground", f"{part} {text}.", own.gap, circle(board, own.gap_at, own.gap))
