"""Sheets, tokens and the round, as the window shows them."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.board import Piece
from tabletop.rules.core import BODY, Diagram, Fact, Glance, Listing, Region, SheetView, Stats, Status, Tone, Track
from tabletop.rules.core.display import signed
from tabletop.rules.cyborg_fever.actions.points import points_left
from tabletop.rules.cyborg_fever.body import PARTS, STAT_NAMES, STATS, TIERS, Part, Tier, hand_name
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter, whole
from tabletop.rules.cyborg_fever.injuries import describe
from tabletop.rules.cyborg_fever.kit import UNARMED
from tabletop.rules.cyborg_fever.secrets import ESTIMATE_WIDTH
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.upkeep import fever_effects
from tabletop.rules.cyborg_fever.vehicles import passengers
from tabletop.rules.cyborg_fever.wording import glossary, item_line, parts_line, weapon_line
from tabletop.words import capitalised, counted, phrases

Section = Stats | Track | Listing | Diagram
HIDDEN = "Hidden. The Check action gives an estimate."
INJURY_WEIGHT = {"Minor": 0.06, "Major": 0.14, "Lethal": 0.28}  # of the bar on a token


def status(game: Fever) -> Status:
    flow = game.flow
    if game.progress.outcome:
        return Status("Over")
    if flow.phase == "fights" and flow.strikes:
        order: dict[str, str] = {}
        for strike in flow.strikes:
            order.setdefault(strike.figure, str(strike.initiative))
        return Status("Fights", tuple(order.items()), flow.strikes[0].figure)
    turns, active = tuple((figure, str(score)) for figure, score in flow.order), (*flow.waiting, "")[0]
    if flow.phase != "turns":
        return Status("Initiative" if flow.phase == "start" else "Fights", turns, active)
    done = tuple(figure for figure, _ in turns if figure not in flow.waiting)
    points = Track("Actions", points_left(game, active), fighter(game, active).action_points) if active else None
    return Status("Turns", turns, active, done, points)


def glance(game: Fever, figure: str) -> Glance:
    one = fighter(game, figure)
    if one.sheet.dead:
        return Glance(0.0)
    badges = tuple(Fact(fact.label, tone=fact.tone, hint=fact.value) for fact in _conditions(game, figure))
    if one.hull:
        return Glance(max(0.1, one.durability / max(one.hull.DRB, 1)), tuple(badges))
    health = 1 - max(one.lethal_count / one.threshold, sum(INJURY_WEIGHT[i.tier] for i in one.sheet.injuries))
    if one.has_blood:
        health = min(health, one.blood / max(one.blood_total, 1))
    return Glance(max(0.05, health), badges)


def _conditions(game: Fever, figure: str) -> Iterator[Fact]:
    one = fighter(game, figure)
    sheet = one.sheet
    if one.hull:
        if one.hull.shaken_until:
            yield Fact("Shaken", "WS and FS halved", "warning")
        if one.hull.drive_hits:
            yield (
                Fact("Immobile", "no movement", "bad") if not one.movement else Fact("Slowed", "half speed", "warning")
            )
        if riders := passengers(game, figure):
            yield Fact(f"{len(riders)} aboard", ", ".join(map(game.name, riders)), "info")
        return
    if game.tokens[figure].out == "subdued":
        yield Fact("Subdued", "out of the fight", "bad")
    if sheet.unconscious:
        left = "" if sheet.veiled else counted(sheet.out_for, "round") if sheet.out_for else "until given blood"
        yield Fact("Unconscious", left, "bad")
    if locked := locked_with(game, figure):
        yield Fact("Locked", ", ".join(map(game.name, locked)), "warning")
    if one.blood_loss:
        yield Fact("Bleeding", f"{one.blood_loss} a round", "bad")
    if sheet.shocks:
        yield Fact("Shock", f"−{sum(amount for amount, _ in sheet.shocks)} WS and FS", "warning")
    if sheet.exhaustion:
        yield Fact("Exhausted", f"−{2 * sheet.exhaustion} STR and DEX", "warning")
    if one.bands:
        yield Fact("Fever", fever_effects(one.bands), "bad")
    if sheet.overdischarge:
        yield Fact("Overdischarge", f"level {sheet.overdischarge}", "info")


def sheet_view(game: Fever, figure: str) -> SheetView:
    one = fighter(game, figure)
    sheet = one.sheet
    conditions = [] if sheet.dead else list(_conditions(game, figure))
    if not one.hull and whole(sheet.moved or 0):
        conditions.append(Fact("Moved", f"−{whole(sheet.moved or 0)} FS to shoot it", "good"))
    body = _vehicle(one) if one.hull else _person(one)
    sections = (*body, Listing("Conditions", tuple(conditions)), Listing("Injuries", _injuries(one)), *_gear(one))
    held = ", ".join(arm.title for arm in one.kit.carried if arm.ready)
    state = held if not sheet.dead else "" if game.tokens[figure].out else "wrecked" if one.hull else "dead"
    subtitle = " · ".join(filter(None, (sheet.species.capitalize(), sheet.past, state)))
    return SheetView(subtitle, tuple(s for s in sections if not isinstance(s, Listing) or s.facts))


def _estimate(one: Fighter, stat: str, label: str = "") -> Fact:
    least = next((estimate.least for estimate in one.sheet.estimates if estimate.stat == stat), None)
    if least is None:
        return Fact(label or stat, "?", hint=HIDDEN)
    return Fact(label or stat, f"{least}–{least + ESTIMATE_WIDTH - 1}", "info", "An estimate, before injuries.")


def _stat(one: Fighter, stat: str) -> Fact:
    if one.sheet.veiled:
        return _estimate(one, stat)
    score = one.score(stat)
    return Fact(stat, str(score.value), _against(score.value, score.base), f"{STAT_NAMES[stat]}. {score}")


def _against(value: float, usual: float) -> Tone:
    return "bad" if value < usual else "good" if value > usual else "plain"


def _vehicle(one: Fighter) -> list[Section]:
    hull = one.hull
    assert hull is not None
    facts = [_stat(one, "WS"), _stat(one, "FS"), Fact("AV", str(hull.AV), hint="Armour Value")]
    if one.sheet.veiled:
        return [Stats("Stats", (*facts, _estimate(one, "DRB"), _estimate(one, "SAB")))]
    facts += [
        Fact("DRB", str(one.durability), "bad" if hull.durability_lost else "plain", f"Durability, of {hull.DRB}"),
        Fact("SAB", str(hull.SAB), hint="Sensor Ability"),
        Fact("Move", f"{one.movement:g} m"),
        Fact("Seats", str(hull.seats)),
    ]
    if hull.shields:
        hint = f"A shield that fails its save is destroyed, and takes {hull.shield_reduction} AP off that hit."
        facts.append(Fact("Shield AV", str(hull.shield_AV), hint=hint))
    shields = [Track("Shields", hull.shields - hull.shields_lost, hull.shields, "info")] * bool(hull.shields)
    return [Stats("Stats", tuple(facts)), *shields]


def _person(one: Fighter) -> list[Section]:
    sheet, facts = one.sheet, [_stat(one, stat) for stat in STATS]
    body = Diagram("Injuries" if sheet.veiled else "Toughness", tuple(_region(one, part) for part in PARTS))
    if sheet.veiled:
        return [Stats("Stats", (*facts, _estimate(one, "Toughness", "Tough")), body)]
    band, speed, dodge = one.load_band
    sound = Fighter(one.armoury, one.settings, replace(sheet, injuries=(), lost=(), fever=0, overdischarge=0))
    facts += [
        Fact("Move", f"{round(one.movement, 1):g} m", _against(one.movement, sound.movement)),
        Fact("Attacks", str(one.attacks), _against(one.attacks, sound.attacks), "In melee"),
        Fact("Load", f"{one.load:g}/{one.carry}", hint=f"{band}: movement ×{speed:g}, {signed(dodge)} to dodge"),
    ]
    if sheet.heat or sheet.augments:
        hint = f"Each round it makes {one.heat_made} and cools {one.cooling}. Any heat brings a fever roll."
        facts.append(Fact("Heat", str(sheet.heat), "bad" if sheet.heat else "plain", hint))
    tracks = []
    if one.has_blood:
        hint = f"Bleeds {one.blood_loss} a round. At 0 it faints, and bleeds on into a deep reserve."
        facts.append(
            Fact("Blood", f"{max(one.blood, 0)}/{one.blood_total}", _against(one.blood, one.blood_total), hint)
        )
        if sheet.reserve is not None:
            tracks.append(Track("Deep reserve", max(0, sheet.reserve + min(0, one.blood)), sheet.reserve, "bad"))
    counting = "Lethal injuries" + " to the head or torso" * (one.settings.lethal_counter != "any part")
    hint = f"It dies at {one.threshold}. {counting} count, and so does every second Major injury."
    count = min(one.lethal_count, one.threshold)
    facts.append(Fact("Lethal", f"{count}/{one.threshold}", "bad" if count else "plain", hint))
    return [Stats("Stats", tuple(facts), body), *tracks]


def _injuries(one: Fighter) -> tuple[Fact, ...]:
    facts = []
    for part in PARTS:
        injuries = [injury for injury in one.sheet.injuries if injury.part == part]
        lost = part in one.sheet.lost
        facts += [Fact(part.capitalize(), "lost", "bad")] * lost
        telling = (injury for injury in injuries if describe(injury) or not lost)
        facts += [Fact(f"{part.capitalize()}, {i.tier}", describe(i), _gravity(i.tier)) for i in telling]
    return tuple(facts)


def _gravity(tier: Tier | None) -> Tone:
    return "plain" if tier is None else "warning" if tier == "Minor" else "bad"


def _region(one: Fighter, part: Part) -> Region:
    injuries = [injury for injury in one.sheet.injuries if injury.part == part]
    worst = max((injury.tier for injury in injuries), key=TIERS.index, default=None)
    lines = [f"{injury.tier}: {describe(injury)}".removesuffix(": ") for injury in injuries]
    armour = [f"{plate.name}, AV {plate.entry.AV}" for plate in one.kit.plates[part]] or ["No armour"]
    text = "" if one.sheet.veiled else str(one.toughness[part])
    if part in one.sheet.lost:
        text, worst, lines, armour = "×", "Lethal", ["Lost", *lines], []
    tone = _gravity(worst)
    return Region(part, part.capitalize(), BODY[part], text, tone, "\n".join(f"{line}." for line in lines + armour))


def _gear(one: Fighter) -> list[Section]:
    sheet, armoury, weapons = one.sheet, one.armoury, []
    for arm in one.kit.arms.values():
        if arm.label != UNARMED or arm.terms().ap:
            state: str = "built in" if arm.index is None else sheet.weapons[arm.index].state
            if state == "carried":
                held = (
                    "both hands"
                    if len(arm.hands) > 1
                    else "".join(hand_name(h, arm.terms().on_wrist) for h in arm.hands)
                )
                state = "mounted" if one.hull else held if arm.ready else "stowed"
            hint = weapon_line(arm.terms()) + glossary(arm.terms().keywords)
            weapons.append(Fact(arm.title, state, "good" if arm.ready else "plain", hint))
    armour = tuple(
        Fact(name, f"AV {entry.AV}, {parts_line(entry.covers)}", hint=item_line(armoury, name))
        for name in sheet.armour
        for entry in [armoury.armour[name]]
    )
    augments = tuple(
        Fact(a.name, "damaged" if a.damaged else phrases(a.part or "full body", a.stat),
             "bad" if a.damaged else "plain", item_line(armoury, a.name))
        for a in sheet.augments
    )  # fmt: skip
    equipment = tuple(Fact(e.name, "spent" * e.spent, hint=item_line(armoury, e.name)) for e in sheet.equipment)
    skills = tuple(Fact(skill.name, str(skill.value)) for skill in sheet.skills)
    lists = {
        "Weapons": tuple(weapons),
        "Armour": armour,
        "Augments": augments,
        "Equipment": equipment,
        "Skills": skills,
    }
    return [Listing(f"{title} (house content)", facts) for title, facts in lists.items()]


def map_key(game: Fever, piece: Piece) -> str:
    effects = []
    if piece.sight != "clear":
        saves = [save for save in game.armoury.cover[piece.cover][:3] if save != "none"]
        effects.append(f"{piece.cover} cover{f', saving on {saves[0]} to {saves[-1]}' if saves else ''} (house table)")
    effects.append(
        {"blocks": "stops moves and pushes", "vault": "vaulted on foot, at a cost", "rough": "slow going",
         "climb": "climbed on foot", "free": ""}[piece.movement]
    )  # fmt: skip
    if piece.kind == "door":
        effects.append("a Lockwork check opens it" if piece.state == "locked" else "Interact works it")
    text = "; ".join(filter(None, effects))
    return capitalised(text)
