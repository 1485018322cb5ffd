"""What terrain is worth as cover, and what it costs to cross."""

import math

from tabletop.board import STEP, Going, Piece, Point
from tabletop.board.transform import centre_of
from tabletop.rules.core.moving import going_of
from tabletop.rules.core.remembering import remembered
from tabletop.rules.dies_irae.armoury import Armoury
from tabletop.rules.dies_irae.sheet import Irae, Shelter, inches
from tabletop.words import fold

COVER_REACH = 10  # metres
ROUGH_COST = 2
VAULT_METRES = 5


def has_tag(piece: Piece, *tags: str) -> bool:
    return any(fold(mine) == fold(tag) for mine in piece.tags for tag in tags)


def cover_row(game: Irae, piece: Piece) -> str:
    """Its row of the cover table, if it has one."""
    return _row_of(game.armoury, piece)


@remembered
def _row_of(armoury: Armoury, piece: Piece) -> str:
    if piece.bears and piece.height <= STEP:
        return ""  # a terrace or a slab, with nothing to get behind
    rows = armoury.cover
    tagged = [name for name, row in rows.items() if has_tag(piece, *row.tags)] if piece.tags else []
    matching = tagged or [name for name, row in rows.items() if piece.kind in row.kinds]
    return min(matching, key=lambda name: rows[name].save, default="")


def cover_in_reach(game: Irae, figure: str) -> dict[str, int]:
    """Saves by piece, the best first. What lies underfoot shelters nobody."""
    pieces, feet, saves = game.field.board.by_id, game.body(figure).z, {}
    for id in game.field.pieces_near(figure, inches(game, COVER_REACH)):
        if pieces[id].top > feet + 0.01 and (row := cover_row(game, pieces[id])):
            saves[id] = game.armoury.cover[row].save
    return dict(sorted(saves.items(), key=lambda pair: pair[1]))


def _place_of(game: Irae, piece: str) -> Point:
    return _centre(game.field.board.by_id[piece])


@remembered
def _centre(piece: Piece) -> Point:
    return centre_of([piece.shape])


def shelter_behind(game: Irae, figure: str, piece: str, save: int) -> Shelter:
    return Shelter(save, piece, game.body(figure).position, _place_of(game, piece))


def shelter_of(game: Irae, figure: str) -> Shelter | None:
    shelter = game.sheets[figure].shelter
    if shelter is None or shelter.piece not in game.field.board.by_id:
        return None
    strayed = math.dist(shelter.at, game.body(figure).position) + math.dist(
        shelter.piece_at, _place_of(game, shelter.piece)
    )
    return shelter if strayed < 1e-4 else None  # files round their lengths


def going(game: Irae, figure: str) -> Going:
    return going_of(ROUGH_COST, inches(game, VAULT_METRES), profile=game.tokens[figure].profile)


def map_key(game: Irae, piece: Piece) -> str:
    parts = []
    if name := cover_row(game, piece):
        row = game.armoury.cover[name]
        parts.append(f"Cover save {row.save}+ ({name.lower()}{', house rule' * row.house}).")
    slows = ""
    if piece.movement == "rough":
        slows = f"Each metre costs {ROUGH_COST if piece.cost is None else piece.cost:g}"
    elif piece.movement == "vault":
        toll = inches(game, VAULT_METRES) if piece.cost is None else piece.cost
        slows = f"Crossing costs {game.scale.show(toll)} more"
    elif piece.movement == "climb" or piece.climbable:
        slows = "A climb costs its height"
    if slows:
        exempt = ", except for " + ", ".join(piece.exempt) if piece.exempt else ""
        parts.append(f"{slows}{exempt} (house rule).")
    if has_tag(piece, "heavy"):
        parts.append("A Servo-Arm can move it.")
    return " ".join(parts)
