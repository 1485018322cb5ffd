"""The body's parts, and what each injury does to them."""

from dataclasses import dataclass
from typing import Literal, get_args

Part = Literal["head", "torso", "right arm", "left arm", "right leg", "left leg"]
Tier = Literal["Minor", "Major", "Lethal"]
Stat = Literal["WS", "FS", "STR", "DEX", "PRC", "NGT"]

PARTS: tuple[Part, ...] = get_args(Part)  # also the order of a d6
TIERS: tuple[Tier, ...] = get_args(Tier)
STATS: tuple[Stat, ...] = get_args(Stat)
VITALS, ARMS, LEGS = PARTS[:2], PARTS[2:4], PARTS[4:]
D12: tuple[Part, ...] = tuple(p for p, faces in zip(PARTS, (1, 3, 2, 2, 2, 2), strict=True) for _ in range(faces))
STAT_NAMES: dict[str, str] = {
    "WS": "Weapon Skill", "FS": "Firearm Skill", "STR": "Strength", "DEX": "Dexterity", "PRC": "Perception",
    "NGT": "Negotiation",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Debuff:
    """One cell of the injury table. An arm's cell touches only attacks with what that arm holds."""

    skill_dice: int = 0  # d4s off WS and FS
    halves_skill: bool = False
    might_dice: int = 0  # d4s off STR and DEX
    guard_dice: int = 0  # d4s off dodges and blocks
    guard: int = 0
    attacks: int = 0
    metres: int = 0
    actions: int = 0


_CELLS = {
    "head": (Debuff(1), Debuff(2, attacks=1, metres=2), Debuff(2, attacks=2, metres=2)),
    "torso": (Debuff(attacks=1), Debuff(attacks=1), Debuff(attacks=1, actions=1)),
    "arm": (Debuff(1, might_dice=1), Debuff(halves_skill=True, might_dice=2), Debuff()),
    "leg": (Debuff(guard_dice=1, metres=1), Debuff(guard=4, metres=2), Debuff()),
}
DEBUFFS: dict[tuple[Part, Tier], Debuff] = {
    (part, tier): _CELLS[part.split()[-1]][i] for part in PARTS for i, tier in enumerate(TIERS)
}


def thresholds(toughness: int) -> tuple[int, int, int]:
    """The least damage for a Minor, a Major and a Lethal injury."""
    return toughness, (3 * toughness + 1) // 2, 2 * toughness


def tier_of(damage: int, toughness: int) -> Tier | None:
    reached = sum(damage >= least for least in thresholds(toughness))
    return TIERS[reached - 1] if reached else None


def arm_of(hand: int) -> Part:
    """Hands are numbered right, left, right, left: extra arms share their side's location."""
    return ARMS[hand % 2]


def hand_name(hand: int, on_wrist: bool = False) -> str:
    return ("right ", "left ")[hand % 2] + ("wrist" if on_wrist else "hand") + (f" {hand // 2 + 1}" if hand > 1 else "")
