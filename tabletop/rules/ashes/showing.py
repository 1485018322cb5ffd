"""How the window shows a game of Ashes: the order of steps, sheets, tokens and what stays drawn on the board."""

from collections.abc import Iterator

from tabletop.board import Piece
from tabletop.rules.ashes.actions.stances import is_watching, watched_range
from tabletop.rules.ashes.armoury import STAT_NAMES, Stat
from tabletop.rules.ashes.arms import Arm, arms_of, damage_of
from tabletop.rules.ashes.character import (
    actions_left,
    allowance,
    base,
    boxes,
    current,
    health,
    initiative,
    is_pinned,
    modifiers_of,
    penalties,
    stride,
)
from tabletop.rules.ashes.falls import fall_tests
from tabletop.rules.ashes.harm import STATES, STUNNED
from tabletop.rules.ashes.locations import armour_diagram
from tabletop.rules.ashes.round import losses
from tabletop.rules.ashes.sheet import Ashes, Sheet
from tabletop.rules.ashes.together import declared_by
from tabletop.rules.ashes.wording import effect_line, injury_line, weapon_line
from tabletop.rules.core import Fact, Glance, Listing, Preview, Ring, SheetView, Stats, Status, Tone, Trace, Track
from tabletop.rules.core.display import signed
from tabletop.words import capitalised, counted


def status(game: Ashes) -> Status:
    flow = game.flow
    if game.progress.outcome or flow.phase == "preparation":
        return Status("" if game.progress.outcome else "Preparation")
    steps = sorted(flow.steps, key=lambda pair: -pair[1])
    shared = [at for figure, at in steps if game.tokens[figure].standing]
    order = tuple((figure, f"{at}, shared" if shared.count(at) > 1 else f"Step {at}") for figure, at in steps)
    phase, active = f"Step {flow.now}", next(iter(flow.acting), "")
    if flow.together:
        phase, active = f"{phase}: rolling together", ""
    elif flow.triggers:
        phase, active = f"{phase}: Overwatch", flow.triggers[0][0]
    elif len(flow.acting) > 1 and not flow.resolved:
        phase, active = f"{phase}: declaring", next((f for f in flow.declaring if f in flow.acting), "")
    elif not flow.acting and all(figure in flow.done for figure, _ in steps if game.tokens[figure].standing):
        phase = "End phase"
    points = None
    if active:
        left = actions_left(game, active) - len(declared_by(game, active))
        points = Track("Actions", max(left, 0), allowance(game, game.sheets[active]))
    return Status(phase, order, active, flow.done, points)


def _conditions(game: Ashes, figure: str) -> Iterator[Fact]:
    sheet = game.sheets[figure]
    if sheet.injury != "stable":
        yield Fact(sheet.injury.capitalize(), STATES[sheet.injury], "bad")
    if game.tokens[figure].presence == "board" and is_pinned(game, figure):
        yield Fact("Pinned", "Can't Advance.", "warning", "It lies low, and is +20 to hit in melee.")
    if sheet.stunned:
        yield Fact("Stunned", STUNNED, "bad", "A FRT test after each activation may end it.")
    if sheet.turn.ducking:
        yield Fact("Ducking", "+20 to dodge.", "good", "Until it stands, or next activates.")
    if is_watching(game, figure):
        yield Fact("Overwatch", f"{counted(actions_left(game, figure), 'action')} reserved.", "info")
    for effect in sheet.effects:
        hint = f"{counted(effect.rounds, 'end phase')} left." * bool(effect.rounds)
        line = effect_line(game.armoury.effects[effect.name]) if effect.name else "Set by the GM."
        yield Fact(effect.name or str(effect.modifier), line, "warning", hint)


def glance(game: Ashes, figure: str) -> Glance:
    sheet = game.sheets[figure]
    badges = [Fact(fact.label, tone=fact.tone) for fact in _conditions(game, figure)]
    badges += [Fact("Jammed", tone="warning")] * any(weapon.jammed for weapon in sheet.weapons)
    return Glance(health(game, sheet), tuple(badges))


def _stat_fact(game: Ashes, sheet: Sheet, stat: Stat) -> Fact:
    start, now = base(game, sheet, stat), current(game, sheet, stat)
    whole: int = getattr(sheet.stats, stat)
    tone: Tone = "good" if now > whole else "bad" if now < whole else "plain"
    in_order = sorted(modifiers_of(game, sheet, stat), key=lambda one: (one.how != "set", one.how == "add"))
    changes = "".join(f"; {modifier}" for modifier in in_order)
    return Fact(stat, str(now), tone, f"{STAT_NAMES[stat]}: base {start}{changes}. Bonus {now // 10}.")


def derived_facts(game: Ashes, sheet: Sheet) -> tuple[Fact, ...]:
    move = stride(game, sheet)
    ranges = move / game.settings.range_inches
    return (
        Fact("Actions", str(allowance(game, sheet)), hint="Each after the second adds −10 to all tests."),
        Fact("Advance", f"{ranges:g} R", hint=f"{game.scale.show(move)}: {move:g} in on the table."),
        Fact("Initiative", signed(initiative(game, sheet)), hint="Added to a d10 each round (a house value)."),
    )


def _weapon_fact(game: Ashes, sheet: Sheet, arm: Arm) -> Fact:
    rounds = f" · {arm.rounds} of {arm.entry.clip}" * bool(arm.entry.clip)
    value = f"{damage_of(game, sheet, arm.entry)}{rounds}{' · jammed' * arm.weapon.jammed}"
    return Fact(arm.label, value, "bad" if arm.unready else "plain", weapon_line(arm.entry))


def sheet_view(game: Ashes, figure: str) -> SheetView:
    sheet, armoury = game.sheets[figure], game.armoury
    size, hampered = boxes(game, sheet), penalties(game, sheet)
    stats = (*(_stat_fact(game, sheet, stat) for stat in STAT_NAMES), *derived_facts(game, sheet))
    conditions = list(_conditions(game, figure))
    if total := sum(by for _, by in hampered):
        hint = ", ".join(f"{name} {signed(by)}" for name, by in hampered)
        conditions.append(Fact("All tests", signed(total), "bad" if total < 0 else "good", hint))
    history = [Fact(name, injury_line(armoury.lasting_injuries[name]), "bad") for name in sheet.lasting]
    history += [Fact("Sits out", counted(sheet.misses, "game"), "warning")] * bool(sheet.misses)
    lost, force = losses(game, game.side(figure))
    morale = Fact("Downed or incapacitated", f"{lost} of {force}", "bad" if 2 * lost >= force else "plain",
                  "From half, the side tests its best WIL in each end phase, and routs if it fails.")  # fmt: skip
    sections = (
        Track("Surface", sheet.marked.surface, size, "info"),
        Track("Aggravating", sheet.marked.aggravating, size, "warning"),
        Track("Grievous", sheet.marked.grievous, size, "bad"),
        Stats("", stats, armour_diagram(game, sheet, "Armour")),
        Listing("", tuple(conditions)),
        Listing("Weapons (house)", tuple(_weapon_fact(game, sheet, arm) for arm in arms_of(game, sheet))),
        Listing("Lasting injuries (house)", tuple(history)),
        Listing("Traits (house)", tuple(Fact(name, effect_line(armoury.effects[name])) for name in sheet.traits)),
        Listing("Its side's rout (house)", (morale,) if lost else ()),
    )
    return SheetView("Dead" if sheet.dead else game.tokens[figure].profile, sections)


def overlay(game: Ashes) -> Preview:
    """What is being watched, and what has been declared."""
    # Whoever is reacting has its weapon's short range drawn in the same place.
    reacting = [watcher for watcher, _ in game.flow.triggers[:1]]
    watchers = [f for f in game.standing() if is_watching(game, f) and watched_range(game, f) and f not in reacting]
    rings = [Ring(game.body(f), watched_range(game, f), f"{game.name(f)} watches", "warning") for f in watchers]
    traces = []
    for figure in (figure for figure in game.flow.acting if game.tokens[figure].standing):
        body = game.body(figure)
        for number, declared in enumerate(declared_by(game, figure), 1):
            target = dict(declared.texts).get("target", "")
            if declared.path:
                body = body.at(*declared.path[-1])
                traces.append(Trace(declared.path, str(number), "info", body))
            elif target and game.tokens[target].standing:
                traces.append(Trace((body.position, game.body(target).position), str(number), "bad"))
    return Preview(rings=tuple(rings), traces=tuple(traces))


def map_key(game: Ashes, piece: Piece) -> str:
    words = {"solid": ["Cover by how much it hides"], "screen": ["It never obscures"], "clear": []}[piece.sight]
    moving = {
        "rough": "an AGI test to cross, or the Advance ends there (house)",
        "climb": "climbing costs its height",
        "vault": "may be vaulted; stops a shove",
    }
    words += [moving[piece.movement]] if piece.movement in moving else []
    words += ["one action to open or shut (house)"] * (piece.kind == "door")
    if piece.bears and (tests := fall_tests(piece.top)):
        words.append(f"a fall to the ground takes {counted(tests, 'FRT test')}")
    text = "; ".join(words)
    return capitalised(text)
