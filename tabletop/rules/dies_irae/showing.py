"""Sheets, tokens and the round, as the window shows them."""

from collections import Counter

from tabletop.rules.core import Fact, Glance, Listing, Preview, SheetView, Stats, Status, Trace, Track
from tabletop.rules.core.display import signed
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.actions.heroics import HEROICS
from tabletop.rules.dies_irae.actions.menu import actions_left
from tabletop.rules.dies_irae.armoury import Temptation
from tabletop.rules.dies_irae.cover import shelter_of
from tabletop.rules.dies_irae.kit import arms, magazines, weight
from tabletop.rules.dies_irae.loyalty import CHANGES, GIFTS, UNSEEN_STAGE
from tabletop.rules.dies_irae.overwatch import watched_squares
from tabletop.rules.dies_irae.sheet import Irae, Sheet
from tabletop.rules.dies_irae.wording import gear_in_brief, item_line
from tabletop.words import counted


def status(game: Irae) -> Status:
    if game.progress.outcome:
        return Status("")
    flow, sides = game.flow, list(game.setup.by_name)
    figures = sorted(game.standing(), key=lambda figure: sides.index(game.side(figure)))
    order = tuple((f, "done" if f in flow.done else counted(actions_left(game, f), "action")) for f in figures)
    active, points = flow.turn.figure, None
    if active:
        points = Track("Actions", actions_left(game, active), game.sheets[active].initiative_now, "info")
    return Status(f"{flow.side} to act" if flow.side else "", order, active, flow.done, points)


def overlay(game: Irae) -> Preview:
    watches = {f: watch for f in game.standing() if (watch := game.sheets[f].watch)}
    squares = dict.fromkeys(*watched_squares(game, watcher) for watcher in watches)
    lines = tuple(Trace((game.body(f).position, watch.at), tone="warning") for f, watch in watches.items())
    return Preview(traces=lines, cells=grid.cells(game, squares), grid=grid.pitch(game))


def glance(game: Irae, figure: str) -> Glance:
    sheet, shelter = game.sheets[figure], shelter_of(game, figure)
    badges = [Fact(f"Cover {shelter.save}+", tone="good")] if shelter else []
    badges += [Fact("Watch", tone="warning")] * bool(sheet.watch)
    badges += [Fact("Courage" if "Courage Under Fire" in sheet.heroics else "Heroic", tone="info")] * bool(
        sheet.heroics
    )
    badges += [Fact("Warped", tone="bad")] * (sheet.changes > UNSEEN_STAGE)
    return Glance(sheet.wounds_left / sheet.most_wounds, tuple(badges), max(sheet.members_left, 1))


def sheet_view(game: Irae, figure: str) -> SheetView:
    sheet, profile = game.sheets[figure], game.tokens[figure].profile
    sections: list[Stats | Track | Listing] = [Stats("", _stats(sheet))]
    if sheet.is_horde:
        sections.append(Track("Members", sheet.members_left, sheet.members, "good"))
    if not sheet.is_horde or sheet.wounds > 1:
        sections.append(Track("Wounds", sheet.wounds_left, sheet.most_wounds, "good"))
    if sheet.most_points:
        sections.append(Track("Heroic Points", sheet.points_left, sheet.most_points, "warning"))
    lists = {
        # Only the GM's view has no viewer. A party between encounters is in its players' hands.
        "For the GM alone": _loyalty(sheet) if game.viewer is None and not game.setup.camp else [],
        "Now": _conditions(game, figure),
        f"Wargear: weight {weight(game.armoury, sheet.wargear)} of {sheet.weight_limit}": _kit(game, figure, False),
        "Mission gear": _kit(game, figure, True),
        "Gifts": _gifts(game, sheet),
    }
    sections += [Listing(title, tuple(facts)) for title, facts in lists.items() if facts]
    house = profile in game.armoury.profiles and game.armoury.profiles[profile].house
    return SheetView(f"{profile} (house)" if house else profile, tuple(sections))


def _stats(sheet: Sheet) -> tuple[Fact, ...]:
    def stat(label: str, now: float, base: float, unit: str, hint: str) -> Fact:
        return Fact(label, f"{now:g}{unit}", "good" if now > base else "plain", hint)

    return (
        stat("Initiative", sheet.initiative_now, sheet.initiative, "", "Actions a turn, and who strikes first."),
        stat("Attack", sheet.attack, sheet.attack, "+", "What each of its dice needs to hit."),
        stat("Defence", sheet.defence_now, sheet.defence, "", "What a hit needs to wound it. A 6 always does."),
        stat("Move", sheet.move_now, sheet.move, " m", "For each Move action."),
    )


def _conditions(game: Irae, figure: str) -> list[Fact]:
    sheet, facts = game.sheets[figure], []
    if shelter := shelter_of(game, figure):
        facts.append(Fact(f"Cover: {game.field.board.by_id[shelter.piece].label}", f"{shelter.save}+", "good"))
    if sheet.watch:
        facts.append(Fact("Over-Watch", sheet.watch.weapon, "warning"))
    if sheet.owed:
        facts.append(Fact("Spent on striking back", counted(sheet.owed, "action"), "warning"))
    if sheet.braced:
        facts.append(Fact("Braced", f"{signed(sheet.braced)} strength", "good"))
    return facts + [Fact(name, tone="good", hint=HEROICS[name]) for name in sheet.heroics]


def _kit(game: Irae, figure: str, issued: bool) -> list[Fact]:
    sheet, spare, loaded, facts = game.sheets[figure], magazines(game, figure), list(arms(game, figure)), []
    for item in sheet.items:
        gear = game.armoury.gear.get(item)
        value = gear_in_brief(gear) if gear else counted(spare[item], "magazine") if item in spare else ""
        fact = Fact(item, value, hint=item_line(game.armoury, item))
        if loaded and loaded[0].item == item:
            arm = loaded.pop(0)
            fact = Fact(
                arm.label, arm.gauge, "plain" if arm.ammo else "bad", item_line(game.armoury, arm.rounds or item)
            )
        facts.append(fact)
    return facts[len(sheet.wargear) :] if issued else facts[: len(sheet.wargear)]


def _gifts(game: Irae, sheet: Sheet) -> list[Fact]:
    facts = [Fact(GIFTS[gift], f"×{n}" if n > 1 else "", "warning") for gift, n in Counter(sheet.gifts).items()]
    if sheet.changes > (UNSEEN_STAGE if game.setup.camp else 0):
        where = ("under the armour", "on the armour", "all over")[sheet.changes - 1]
        facts.append(Fact("Changed", where, "bad", CHANGES[sheet.changes]))
    return facts


def _event_line(event: Temptation) -> Fact:
    when = f"Round {event.round}" if event.when == "round" else event.when.capitalize()
    when += f", from round {event.round}" if event.when != "round" and event.round > 1 else ""
    return Fact(when + ", repeating" * event.repeats, f"{signed(event.rebel)}% Rebel", hint=event.text)


def _loyalty(sheet: Sheet) -> list[Fact]:
    facts = [Fact("Loyal / Rebel", f"{100 - sheet.rebel}% / {sheet.rebel}%", "info")]
    facts += [Fact("Defects at", f"{sheet.defects_at}% Rebel")] * bool(sheet.defects_at)
    return facts + [_event_line(event) for event in sheet.events]
