"""What each action is worth to a bot: roughly, the share of an enemy that it puts out of the fight."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

from tabletop.rules.core import Answer, Candidate, Options, Threat, Way
from tabletop.rules.core.doors import doors_in_reach
from tabletop.rules.core.editing import edited
from tabletop.rules.core.remembering import remembered
from tabletop.rules.core.victory import usable_objectives
from tabletop.rules.dies_irae import grid, melee
from tabletop.rules.dies_irae.actions import fighting, grenades, moving, shooting, specials
from tabletop.rules.dies_irae.actions.menu import actions_left
from tabletop.rules.dies_irae.armoury import Armoury, Gun
from tabletop.rules.dies_irae.cover import cover_in_reach, shelter_of
from tabletop.rules.dies_irae.firing import plain_blow, shot_refusal, shot_wounds
from tabletop.rules.dies_irae.harm import KILLING, Needed, expected_wounds
from tabletop.rules.dies_irae.kit import Arm, arms_of, gear, guns, thrown_by
from tabletop.rules.dies_irae.settings import Settings
from tabletop.rules.dies_irae.sheet import STILL, Heroic, Irae, Sheet, inches, within

END = "end turn"
TYPICAL_DEFENCE, TYPICAL_WOUNDS = 6, 4
AT_ONCE = 3.0  # the worth of what costs no action, so that it comes first
WORTH_A_POINT = 0.4
SPREAD = 0.4  # the share of an enemy's fire that comes this model's way
MOST_TARGETS = 6
_NOTHING = Candidate(Answer(END), 0.0)
_same: Callable[[Sheet], Sheet] = lru_cache(1024)(lambda sheet: sheet)


def _typical(sheet: Sheet, dice: float, defence: int, wounds: int) -> float:
    through = Needed("", sheet.attack).chance * Needed("", TYPICAL_DEFENCE + defence).chance
    return min(dice * through * min(wounds, TYPICAL_WOUNDS) / TYPICAL_WOUNDS, 1.0)


def _gun_worth(sheet: Sheet, gun: Gun) -> float:
    return _typical(sheet, gun.burst * sheet.members_left, gun.defence, gun.wounds)


def threat(game: Irae, figure: str) -> Threat:
    """For one action, since that is what a bot weighs it against."""
    return _threat(game.armoury, game.settings, _at_rest(game.sheets[figure]))


@remembered
def _at_rest(sheet: Sheet) -> Sheet:
    """Without what changes at every move. Equal ones are one object, so that their threat is worked out once."""
    return _same(edited(sheet, {"last_move": STILL, "shelter": None, "watch": None, "owed": 0}))


@remembered
def _threat(armoury: Armoury, settings: Settings, sheet: Sheet) -> Threat:
    stride = sheet.move_now / settings.metres_per_inch
    usable = (
        arm.gun for arm in arms_of(armoury, sheet) if arm.item in armoury.weapons and (arm.ammo or not arm.gun.thrown)
    )
    ranged = tuple((gun.range / settings.metres_per_inch, _gun_worth(sheet, gun)) for gun in usable)
    blades = (item for item in sheet.items if item in armoury.gear and armoury.gear[item].melee != "no")
    swings = (melee.swing_for(armoury, settings, sheet, blade) for blade in ("", *blades))
    close = max(_typical(sheet, swing.dice, swing.blow.defence, swing.blow.wounds) for swing in swings)
    # Being partly hidden saves nobody here, but it is a sign that the Cover action is to be had.
    return Threat(ranged, close, stride, stride * max(sheet.usual_initiative - 1, 1), cover_matters=0.15)


def _share(game: Irae, wounds: Mapping[str, float]) -> float:
    return sum(min(lost / max(game.sheets[victim].wounds_left, 1), 1.0) for victim, lost in wounds.items())


def candidates(figure: str, offered: Options, game: Irae) -> Iterator[Candidate]:
    yield _NOTHING
    if not game.sheets[figure].watch:
        yield from _Outlook(game, figure, offered).candidates()


class _Outlook:
    def __init__(self, game: Irae, figure: str, offered: Options) -> None:
        self.game, self.figure, self.allows = game, figure, offered.allows
        self.sheet, self.left = game.sheets[figure], actions_left(game, figure)
        self.guns = [arm for arm in guns(game, figure) if arm.ammo]
        self.distance = game.field.distances(figure, game.enemies(figure))
        self.enemies = sorted(self.distance, key=self.distance.__getitem__)[:MOST_TARGETS]

    def sees(self, enemy: str) -> bool:
        return self.game.field.sight(self.figure, enemy).visible

    @cached_property
    def danger(self) -> float:
        return min(SPREAD * sum(map(self._danger_from, self.enemies)), 1.0)

    def _danger_from(self, enemy: str) -> float:
        """The share of this model that the enemy could shoot away in its next turn."""
        game, theirs = self.game, self.game.sheets[enemy]
        reach = self.distance[enemy] - inches(game, theirs.move_now)
        fire = (worth for most, worth in threat(game, enemy).ranged if reach <= most)
        share = max(fire, default=0) * theirs.usual_initiative * TYPICAL_WOUNDS / max(self.sheet.wounds_left, 1)
        return share and share * (1 if self.sees(enemy) else 0.4)

    def candidates(self) -> Iterator[Candidate]:
        blows = [*self._blows()]
        attacks = [*self._shots(), *blows, *self._grenades()] if self.left else blows
        best = max(attacks, key=lambda attack: attack.worth, default=_NOTHING)
        yield from attacks
        yield from self._heroics(best) if self.sheet.points_left else ()
        if self.left:
            yield from self._moves(in_melee=bool(blows))
            yield from self._upkeep(best)
            yield from self._specials()

    def _shot_worth(self, arm: Arm, enemy: str, penalty: int = 0) -> float:
        worth = _share(self.game, shot_wounds(self.game, self.figure, arm, enemy, penalty))
        return worth * (0.9 if arm.gun.backfires or arm.gun.thrown else 1)

    def _shots(self) -> Iterator[Candidate]:
        for arm in self.guns:
            for enemy in self.enemies:
                if within(self.game, self.distance[enemy], arm.gun.range) and self.sees(enemy):
                    answer = Answer(f"shoot {arm.name}", {"target": enemy})
                    yield Candidate(answer, self._shot_worth(arm, enemy), "attack", enemy)

    def _blow_worth(self, enemy: str, weapon: str = "") -> float:
        """Less some of what a strike-back would cost."""
        game, figure = self.game, self.figure
        swing = melee.swing_of(game, figure, weapon or melee.best_blade(game, figure, enemy))
        worth = _share(game, {enemy: melee.swing_wounds(game, swing, enemy)})
        if not melee.may_strike_back(game, enemy):
            return worth
        answer = melee.swing_of(game, enemy, melee.best_blade(game, enemy, figure))
        return max(worth - 0.3 * _share(game, {figure: melee.swing_wounds(game, answer, figure)}), worth * 0.2)

    def _blows(self) -> Iterator[Candidate]:
        for enemy in melee.in_reach(self.game, self.figure):
            if self.left:
                yield Candidate(Answer("melee", {"target": enemy}), self._blow_worth(enemy), "attack", enemy)
            if self.allows(fighting.FREE_ATTACK):
                worth = 1 + self._blow_worth(enemy, fighting.free_weapon(self.game, self.figure))
                yield Candidate(Answer(fighting.FREE_ATTACK, {"target": enemy}), worth, "attack", enemy)

    def _grenades(self) -> Iterator[Candidate]:
        game, figure = self.game, self.figure
        for arm in grenades.grenades(game, figure):
            reach = inches(game, arm.gun.range) + grid.pitch(game)  # to anyone in a square that is in range
            for enemy in self.enemies if arm.ammo else ():
                at = game.body(enemy).position
                if (
                    self.distance[enemy] <= reach
                    and self.sees(enemy)
                    and not grid.square_refusal(game, figure, at, arm.gun.range)
                ):
                    hits, blow = grenades.hit_dice(game, arm).mean, plain_blow(figure, arm)
                    once = game.settings.grenade_excess == "one-each"
                    dealt = min(hits, game.sheets[enemy].members_left) if once else hits
                    worth = _share(game, {enemy: expected_wounds(game, enemy, blow, dealt)})
                    yield Candidate(Answer(f"throw {arm.name}", {"at": at}), worth * 0.8, "attack", enemy)

    def _heroics(self, best: Candidate) -> Iterator[Candidate]:
        sheet, kind = self.sheet, best.answer.option.split()[0]
        gains: dict[Heroic, float] = {}
        if kind in ("shoot", "melee") and best.worth < 0.8:
            # A kill wastes what it doesn't need, so no action counts for more than most of one.
            boosted = best.worth * min(KILLING, self.game.sheets[best.target].foremost_wounds)
            gains["Killing Shot" if kind == "shoot" else "Killing Blow"] = (min(boosted, 0.8) - best.worth) * self.left
        if kind in ("shoot", "melee") and self.left == 1:
            gains["Take The Fight To Them"] = min(best.worth, 0.6) * sheet.usual_initiative * 0.7
        if self.left <= 1 and "Courage Under Fire" not in sheet.heroics:
            gains["Courage Under Fire"] = self.danger * 0.8
        worthy = ((name, gain) for name, gain in gains.items() if gain >= WORTH_A_POINT and self.allows(name))
        return (Candidate(Answer(name), AT_ONCE + gain) for name, gain in worthy)

    def _moves(self, in_melee: bool) -> Iterator[Candidate]:
        game, figure, stride = self.game, self.figure, inches(self.game, self.sheet.move_now)
        shelter = shelter_of(game, figure)
        leaving = -self.danger * Needed("", shelter.save).chance * 0.3 if shelter else 0.0
        yield Candidate(Answer("move"), leaving, "move")
        shots = []
        for arm in self.guns:
            for enemy in self.enemies[:3] if arm.gun.manoeuvre != "barred" and not arm.gun.thrown else ():
                if within(game, self.distance[enemy] - stride, arm.gun.range):
                    now = not shot_refusal(game, figure, arm, enemy)
                    values = {"weapon": arm.name, "target": enemy, "when": "start" if now else "end"}
                    worth = self._shot_worth(arm, enemy, moving.manoeuvre_penalty(game, arm)) * (1 if now else 0.9)
                    shots.append(Candidate(Answer("manoeuvre", values), worth + leaving, "move", enemy))
        yield from sorted(shots, key=lambda shot: -shot.worth)[:2]
        for enemy in self.enemies[:2] if self.left > 1 and not in_melee else ():
            if self.distance[enemy] <= stride:
                worth = self._blow_worth(enemy) * (self.left - 1) / self.left
                yield Candidate(Answer("move", {"way": Way(contact=enemy)}), worth + leaving, "charge", enemy)

    def _upkeep(self, best: Candidate) -> Iterator[Candidate]:
        game, figure, sheet = self.game, self.figure, self.sheet
        keen = 0.0 if "Courage Under Fire" in sheet.heroics else 0.9 if self.left == 1 else 0.3 * bool(best.worth)
        # Danger and cover both take measuring, so each is asked about only if the worth could still come out best.
        if keen > best.worth and keen * self.danger > best.worth and self.allows("cover"):
            chance = Needed("", min(cover_in_reach(game, figure).values())).chance
            yield Candidate(Answer("cover"), self.danger * chance * keen)
        ways = shooting.reloads(game, figure) if shooting.RELOAD not in game.flow.turn.used else {}
        for id, (arm, rounds) in ways.items():
            gun = game.armoury.ammunition.get(rounds) or game.armoury.weapons[arm.item]
            crowd = max((game.sheets[e].members_left for e in self.enemies), default=1) if gun.area == "square" else 1
            worth = _gun_worth(sheet, gun) * crowd
            if not arm.ammo:
                worth = max(worth * 0.8, 0.1)
            elif arm.rounds:
                continue
            else:
                worth = min(max(worth - _gun_worth(sheet, arm.gun), 0) + 0.02 * (1 - arm.ammo / arm.gun.ammo), 0.5)
            yield Candidate(Answer("reload", {"load": id} if len(ways) > 1 else {}), worth)
        if self.guns and self.enemies and not best.worth and self.left == 1:
            arm, body, theirs = self.guns[0], game.body(figure), game.body(self.enemies[0])
            for share in (1.0, 0.7, 0.4):
                share *= min(inches(game, arm.gun.range) / max(self.distance[self.enemies[0]], 1), 1)
                at = (body.x + (theirs.x - body.x) * share, body.y + (theirs.y - body.y) * share, theirs.z)
                yield Candidate(Answer("watch", {"weapon": arm.name, "at": at}), 0.02 * share)

    def _specials(self) -> Iterator[Candidate]:
        game, figure = self.game, self.figure
        for objective, _ in usable_objectives(game, figure):
            yield Candidate(Answer(f"use {objective.name}"), 2.0)
        for marker in thrown_by(game, figure):
            if self.allows(option := f"retrieve {marker.item}"):
                yield Candidate(Answer(option), 0.01)
        for name, item in gear(game, figure, lambda item: item.scans_within or item.heals_within).items():
            if item.scans_within and not self.enemies and self.left == 1:
                yield Candidate(Answer(f"scan {name}"), 0.003)
            for patient in specials.patients(game, figure) if item.heals_within else ():
                if self.allows(option := f"heal {name}"):
                    yield Candidate(Answer(option, {"target": patient}), 0.7 / (game.sheets[patient].wounds_left + 1))
        for door in doors_in_reach(game, figure):
            if not game.field.board.by_id[door].is_open:
                yield Candidate(Answer("door", {"door": door}), 0.0)
