"""Small fights with exact dice. The figures are a and b, then c, d...; a is Red, and the rest are Blue."""

from dataclasses import replace

from tabletop.rules.core import Answer, Said
from tabletop.rules.core.armoury import overlaid
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.melee import choose_weapons, fight
from tabletop.rules.cyborg_fever.sheet import Equipment, Injury, Turn
from tabletop.rules.cyborg_fever.turn import action_choice
from tests.playing import run_rule, stage

TOUCHING = (6.26, 10)  # in base contact with a
ALL_PARTS = ["head", "torso", "right arm", "left arm", "right leg", "left leg"]
HEAD, TORSO, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG = 1, 2, 5, 7, 9, 11  # on the d12
NOTHING = [1, 1, 1]  # damage that hurts nobody
WALL = {"kind": "wall", "line": [[12, 5], [12, 15]]}


def gun(*keywords, **stats):
    return {"kind": "ranged", "AP": 0, "keywords": list(keywords)} | stats


def blade(*keywords, **stats):
    return {"kind": "melee", "AP": 0, "keywords": list(keywords)} | stats


def suit(value, *keywords, covers=ALL_PARTS):
    return {"AV": value, "covers": covers, "keywords": list(keywords)}


def vehicle(species="vehicle", **hull):
    return {"species": species, "shape": "rect", "base": 2, "length": 4, "hull": hull}


def encounter(*figures, house=None, **plan):
    """A weapon or armour given as a table is added to the armoury: as W, W2... or Suit, Suit2..."""
    own, entries = {"weapons": {}, "armour": {}, "equipment": {"Pebble": {"weight": 1}}}, []
    for number, figure in enumerate(figures):
        changes = dict(figure)
        entry = {"name": "abcdefg"[number], "side": "Blue" if number else "Red", "at": (5 + 5 * number, 10)}
        entry |= {key: changes.pop(key) for key in ("side", "at", "hidden", "profile") if key in changes}
        for key, section, stem in (
            ("weapons", "weapons", "W"),
            ("stowed", "weapons", "W"),
            ("armour", "armour", "Suit"),
        ):
            names = []
            for item in changes.get(key, ()):
                if isinstance(item, dict):
                    names.append(stem + (str(len(own[section]) + 1) if own[section] else ""))
                    own[section][names[-1]] = item
                else:
                    names.append(item)
            if names:
                changes[key] = names
        entries.append(entry | {"changes": {"note": "For tests"} | changes})
    return stage("cyborg-fever", *entries, house=overlaid(own, house or {}), **plan)


def arena(*figures, ballast=True, **plan):
    """A game in round 1. Ballast brings each figure up to the second load band, which changes nothing."""
    game = encounter(*figures, **plan).game.copy()
    game.edit_progress(stage="play", round=1)
    for figure, sheet in list(game.sheets.items()):
        one = fighter(game, figure)
        if ballast and not sheet.hull:
            pebbles = (Equipment("Pebble"),) * max(0, int(one.carry / 4 - one.load) + 1)
            game.edit_sheet(figure, equipment=sheet.equipment + pebbles)
    return game


def option(game, id, figure="a"):
    return action_choice(game, figure).option(id)


def act(game, id, dice=(), answers=(), figure="a", **values):
    chosen = option(game, id, figure)
    run_rule(game, chosen.run(game, chosen.settle(game, Answer(id, values))), dice, answers)


def shoot(game, dice, answers=(), weapon="W", target="b", **values):
    act(game, f"shoot {weapon}", dice, answers, target=target, **values)


def strike(game, dice, answers=(), figure="a"):
    """Its best weapons' attacks."""
    game.edit_flow(strikes=())
    run_rule(game, choose_weapons(game, figure))
    run_rule(game, fight(game, game.flow.strikes[0]), dice, answers)


def strikes(game, *weapons, figure="a"):
    """(Initiative, attacks) for each of these weapons, used together."""
    game.edit_flow(strikes=())
    run_rule(game, choose_weapons(game, figure), answers=[Answer("fight", {"weapons": weapons})] * (len(weapons) > 1))
    one = fighter(game, figure)
    return [(s.initiative, one.attacks_with(one.kit.arms[s.weapon].terms(), s.penalty)) for s in game.flow.strikes]


def facts(game, id="shoot W", figure="a", **values):
    chosen = option(game, id, figure)
    return {fact.label: fact.value for fact in chosen.preview(game, chosen.with_defaults(Answer(id, values))).facts}


def wounds(game, figure="b"):
    return [(injury.tier, injury.part) for injury in game.sheets[figure].injuries]


def hurt(game, figure, *injuries):
    game.edit_sheet(figure, injuries=game.sheets[figure].injuries + tuple(Injury(*injury) for injury in injuries))


def next_round(game):
    game.edit_progress(round=game.round + 1)
    game.set_flow(replace(game.flow, turn=Turn()))


def said(game):
    return "\n".join(f"{event.text} {event.detail}" for event in game.events if isinstance(event, Said))
