"""What the GM does with figures: adding, moving, copying and changing them. Each is one step to undo."""

import io
from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from tabletop.board import Figure
from tabletop.client.staging import edits
from tabletop.client.staging.draft import Draft
from tabletop.client.staging.edits import but
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.encounters import Encounter
from tabletop.files.parties import Roster
from tabletop.files.pictures import PICTURE_LIMIT, check_picture
from tabletop.files.restaging import landing, place_of, sheet_keys, whole_figure
from tabletop.game.battlefield import table_of
from tabletop.reading import read_bytes, refusal
from tabletop.rules.core import Refused
from tabletop.rules.core.armoury import overlaid
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.words import counted, free_name

TOKEN_PIXELS = 512  # a larger picture is shrunk, since every save of the game carries it
SNAP = 2.5  # inches that a figure slides to find room


def spot_for(draft: Draft, body: Figure, ignoring: Iterable[int] = (), also: Iterable[Figure] = ()) -> Figure | None:
    """The nearest place where it fits, clear of every other figure, reinforcements included."""
    skipped, (width, depth) = set(ignoring), draft.encounter.board.size
    tokens = (draft.game.tokens[figure] for number, figure in draft.figure_of.items() if number not in skipped)
    among = [*(token.body for token in tokens if token.presence in ("board", "reserve")), *also]
    body = body.at(round(min(max(body.x, 0), width), 2), round(min(max(body.y, 0), depth), 2))
    return landing(table_of(draft.game), body, among, SNAP + max(body.base, body.length))


def _added(draft: Draft, name: str, encounter: Encounter, entries: list[FigureEntry]) -> tuple[int, ...]:
    old = encounter.plan.figure
    if len(old) + len(entries) > MOST_FIGURES:
        raise Refused(f"An encounter holds at most {MOST_FIGURES} figures.")
    names, named = [draft.name_of(number) for number in range(len(old))], []
    for entry in entries:
        names.append(free_name(entry.name, names, numbered=sum(e.name == entry.name for e in entries) > 1))
        named.append(but(entry, name=names[-1]))
    draft.change(name, encounter.edited(figure=(*old, *named)))
    return tuple(range(len(old), len(old) + len(named)))


def _placed(draft: Draft, entry: FigureEntry, body: Figure) -> FigureEntry:
    return but(entry, at=place_of(draft.encounter.board, body.position))


def add(draft: Draft, entry: FigureEntry, copies: int, near: Figure | None = None) -> tuple[int, ...]:
    """Round a spot, or else in the side's zone. Gives the new entries."""
    entries = [entry] * copies
    if near is not None:
        bodies = huddle(draft, near, copies)
        if len(bodies) < copies:
            raise Refused(
                f"There is room there for only {counted(len(bodies), 'figure')}."
                if bodies
                else "There is no room there."
            )
        entries = [_placed(draft, entry, body) for body in bodies]
    return _added(draft, f"adding {entry.name}", draft.encounter, entries)


def huddle(draft: Draft, body: Figure, copies: int) -> list[Figure]:
    """Places for as many of these as there is room for, with no wall between them and the first."""
    first = spot_for(draft, body)
    if first is None or copies == 1:
        return [first] if first else []
    table, pitch = table_of(draft.game), max(body.base, body.length) * 1.15 + 0.4
    among = [token.body for token in draft.game.tokens.values() if token.presence in ("board", "reserve")]
    found = [first]
    for origin in found:  # it grows as places are found
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            spot = origin.at(round(origin.x + dx * pitch, 2), round(origin.y + dy * pitch, 2))
            if table.fits(spot, [*among, *found]) and table.route(origin, (spot.x, spot.y), limit=pitch * 1.5):
                found.append(spot)
                if len(found) == copies:
                    return found
    while len(found) < copies and (spot_left := spot_for(draft, first, also=found)):
        found.append(spot_left)
    return found


def add_party(draft: Draft, side: str, roster: Roster) -> list[str]:
    """Copies of its members join the side, with the house entries that they need. Gives those unfit to come."""
    encounter, rules = draft.encounter, draft.encounter.rules
    if roster.ruleset != rules.name:
        raise Refused(f"That party is for {roster.ruleset}, and this encounter is for {rules.name}.")
    entries = [FigureEntry(side=side, **sheet_keys(t, sheet)) for t, sheet in roster.members if rules.is_fit(sheet)]
    if not entries:
        raise Refused("Nobody in that party is fit to fight." if roster.members else "That party has no members.")
    parties = {side: replace(roster, members=())} | encounter.parties  # for its name, money and store
    encounter = replace(encounter, house=overlaid(roster.house, encounter.house), parties=parties)
    draft.selected = _added(draft, f"adding {roster.party.name}", encounter, entries)
    return [token.name for token, sheet in roster.members if not rules.is_fit(sheet)]


def standing_alone(draft: Draft, number: int) -> FigureEntry:
    """Its entry, with no need of its side's party."""
    entry = draft.encounter.plan.figure[number]
    if entry.member and number in draft.figure_of:
        return but(entry, **whole_figure(draft.game, draft.figure_of[number]))
    return entry


def duplicate(draft: Draft) -> None:
    entries, bodies = [], list[Figure]()
    for number in draft.selected:
        entry = but(standing_alone(draft, number), name=draft.name_of(number), id="", at=None)
        entry = but(entry, state="") if entry.state == "carried" else entry
        body = draft.game.body(draft.figure_of[number]) if number in draft.figure_of else None
        if body and (spot := spot_for(draft, body.at(body.x + body.base + 0.5, body.y), also=bodies)):
            entry = _placed(draft, entry, spot)
            bodies.append(spot)
        entries.append(entry)
    draft.selected = _added(draft, "duplicating", draft.encounter, entries)


def delete(draft: Draft) -> None:
    draft.change("deleting", edits.without_figures(draft.encounter, draft.selected))
    draft.selected = ()


def set_all(draft: Draft, name: str, merge: Hashable = None, /, **changes: Any) -> None:
    """The same change to every selected figure."""
    figures, apart = draft.encounter.plan.figure, "side" in changes
    entries = {n: but(standing_alone(draft, n) if apart else figures[n], **changes) for n in draft.selected}
    draft.change(name, edits.with_figures(draft.encounter, entries), merge and (merge, draft.selected))


def landings(draft: Draft, wanted: dict[int, Figure]) -> dict[int, Figure | None]:
    """Where each of these entries would come to stand."""
    spots: dict[int, Figure | None] = {}
    for number, body in wanted.items():
        spots[number] = spot_for(draft, body, wanted, filter(None, spots.values()))
    return spots


def put(draft: Draft, name: str, wanted: dict[int, Figure], merge: Hashable = None) -> None:
    figures, entries = draft.encounter.plan.figure, {}
    for number, body in landings(draft, wanted).items():
        if body is None:
            raise Refused(f"There is no room for {draft.name_of(number)} there.")
        entries[number] = but(_placed(draft, figures[number], body), facing=body.facing)
    draft.change(name, edits.with_figures(draft.encounter, entries), merge)


def selected_bodies(draft: Draft) -> dict[int, Figure]:
    return {number: draft.game.body(draft.figure_of[number]) for number in draft.selected if number in draft.figure_of}


def turn(draft: Draft, degrees: float) -> None:
    turned = {n: replace(body, facing=(body.facing + degrees) % 360) for n, body in selected_bodies(draft).items()}
    put(draft, "turning", turned, ("turn", draft.selected))


def settled(draft: Draft, name: str, encounter: Encounter) -> None:
    """Changes the board or the rules. Figures that then don't fit step aside, or go back to their side's zone."""
    step = object()
    draft.change(name, encounter, step)
    astray = [n for problem in draft.problems for n in draft.figure_of if problem.location == ("figure", n)]
    spots = landings(draft, {number: draft.game.body(draft.figure_of[number]) for number in astray})
    figures = draft.encounter.plan.figure
    entries = {n: _placed(draft, figures[n], spot) if spot else but(figures[n], at=None) for n, spot in spots.items()}
    draft.change(name, edits.with_figures(draft.encounter, entries), step)


def set_picture(draft: Draft, path: Path) -> None:
    data = read_bytes(path, PICTURE_LIMIT)
    try:
        suffix, size = check_picture(data)
        if max(size) > TOKEN_PIXELS:
            image, small = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA"), io.BytesIO()
            image.thumbnail((TOKEN_PIXELS, TOKEN_PIXELS))
            image.save(small, "png")
            data, suffix = small.getvalue(), ".png"
    except (ValueError, OSError) as error:
        raise refusal(path, str(error)) from None
    pictures = draft.encounter.pictures
    name = next((name for name, held in pictures.items() if held == data), None)
    name = name or free_name(path.stem, (Path(name).stem for name in pictures)) + suffix
    entries = {number: but(draft.encounter.plan.figure[number], picture=name) for number in draft.selected}
    encounter = replace(draft.encounter, pictures=pictures | {name: data})
    draft.change("the token picture", edits.with_figures(encounter, entries))
