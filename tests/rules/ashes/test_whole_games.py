"""Whole games: at random, by bots, and by mouse."""

import random

import pytest

from tabletop.bots.bot import play_out
from tabletop.bots.chaos import random_answer
from tabletop.bots.standard import StandardBot
from tabletop.files.encounters import load_encounter
from tabletop.game.views import view
from tabletop.geometry.shapes import base_outline, footprint
from tabletop.paths import ENCOUNTERS
from tabletop.rules.ashes.character import boxes
from tabletop.rules.ashes.harm import injury_by_boxes
from tabletop.rules.core import Moved, TakenOut
from tests.client.play.player import Player
from tests.client.play.test_whole_games import play
from tests.playing import assert_undoes_to, play_at_random, reloaded, state
from tests.rules.ashes.scenes import block, blue, encounter, red

OTHER_SETTINGS = {
    "range_inches": 1.5, "hit_contest": "degrees", "pin_on": "hit", "extreme_range": "long-shot",
    "armour_wear": "per-hit", "overflow": "off",
}  # fmt: skip


def shipped(name):
    return load_encounter(ENCOUNTERS / f"{name}.toml")


def brawl(seed):
    """Three sides and a bystander, crowded round a tower, with everything that the armoury has."""
    terrain = [
        block(5, 5, 4, 4, 4),
        {"kind": "ladder", "rect": [9, 6, 0.4, 1], "height": 4},
        {"kind": "rubble", "rect": [1, 10, 6, 2]},
        {"kind": "door", "line": [[11, 9], [11, 12]]},
        {"kind": "barricade", "line": [[3, 2], [3, 7]]},
    ]
    figures = (
        red(6, 6, 4, AGI=72, initiative=4, weapons=["Pistol", "Blade"], traits=["Head for heights"]),
        red(2, 4, name="Alder", weapons=["Machine gun", "Fire bomb"], armour={"torso": 3}),
        blue(7.26, 6, 4, STR=70, weapons=["Rifle", "Grenade"]),
        blue(10, 10, name="Cedar", weapons=["Shredder", "Shredder"]) | {"hidden": True},
        blue(12, 2, name="Dogwood", weapons=["Marksman rifle"]) | {"arrives": 2},
        {"side": "Gold", "profile": "Strider", "at": [6, 12.5]},
        red(12.5, 6, name="Elm") | {"side": "Folk"},
    )
    sides = ("Red", "Blue", "Gold", {"name": "Folk", "neutral": True})
    plan = {"secrets": seed % 2 == 0, "fog": seed % 3 == 0, "settings": OTHER_SETTINGS if seed % 4 == 3 else {}}
    return encounter(*figures, terrain=terrain, size=(14, 14), sides=sides, victory={"rounds": 6}, **plan).start(seed)


def check_invariants(session):
    game, choice = session.game, session.pending
    choice.settle(game, choice.default)
    for figure, sheet in game.sheets.items():
        assert max(sheet.marked.points) <= boxes(game, sheet)
        assert all(0 <= plate.worn <= plate.armour for plate in sheet.armour)
        assert all(0 <= weapon.spent <= game.armoury.weapons[weapon.name].clip for weapon in sheet.weapons)
        if not choice.routine:
            assert sheet.injury == injury_by_boxes(game, sheet)
            assert bool(game.tokens[figure].out) == (sheet.injury == "incapacitated")
    if not choice.routine:
        assert not game.flow.pending
        assert game.tokens[choice.figure].standing
        assert all(game.field.fits(figure, game.body(figure)) for figure in game.on_board())
    seen = view(game, choice.side)
    seen.rules.status(seen), seen.rules.overlay(seen)
    for figure in seen.tokens:
        assert seen.rules.sheet_view(seen, figure).sections
        assert 0 <= seen.rules.glance(seen, figure).health <= 1


@pytest.mark.parametrize("seed", range(8))
def test_random_games_keep_the_invariants(seed):
    session, rng = brawl(seed), random.Random(seed)
    for _ in play_at_random(session, seed):
        check_invariants(session)
        answer = random_answer(session.game, session.pending, rng)
        option, seen = session.pending.option(answer.option), view(session.game, session.pending.side)
        if option.preview:
            before = state(session)
            option.preview(seen, option.with_defaults(answer))
            assert state(session) == before
    assert session.outcome


@pytest.mark.parametrize("seed", range(4))
def test_a_meddling_gm_breaks_nothing(seed):
    session, rng = brawl(seed), random.Random(seed)
    for _ in play_at_random(session, seed, 150):
        check_invariants(session)
        subject = rng.choice(list(session.game.tokens))
        answer = random_answer(session.game, session.gm_choice(subject), rng)
        if rng.random() < 0.4 and answer.option != "end" and not session.pending.routine:
            session.intervene(answer, subject)
            if session.pending is None:
                break


def test_saving_undoing_and_redoing_change_nothing(tmp_path):
    session = brawl(2)
    start = state(session)
    for _ in play_at_random(session, 2, 70):
        assert state(reloaded(session, tmp_path)) == state(session)
    assert_undoes_to(start, session)


def bots_play(name, seed):
    session = shipped(name).start(seed, recording=False)
    events = list(play_out(session, {side: StandardBot(seed) for side in session.game.setup.by_name}, 30))
    assert session.outcome
    return events


@pytest.mark.parametrize("name", ["cinder-cross", "relay-nine"])
def test_bots_fight_each_encounter_to_an_end(name):
    assert any(isinstance(event, TakenOut) for event in bots_play(name, 1))


@pytest.mark.parametrize("name", ["cinder-cross", "smelter", "relay-nine"])
def test_everyone_starts_where_its_side_may_deploy(name):
    game = shipped(name).game
    zones = {zone.side: footprint(zone.shape) for zone in game.setup.board.zones}
    assert [f for f in game.standing() if not zones[game.side(f)].covers(base_outline(game.body(f)))] == []


def test_falls_decide_the_smelter():
    fell, out = set(), set()
    for seed in range(3):
        events = bots_play("smelter", seed)
        fell |= {(seed, event.figure) for event in events if isinstance(event, Moved) and event.how == "fall"}
        out |= {(seed, event.figure) for event in events if isinstance(event, TakenOut)}
    assert len(out & fell) > len(out - fell)


def test_a_whole_game_by_mouse():
    figures = red(4, 6, weapons=["Machine gun"]), red(4, 10, name="Alder", AGI=55, weapons=["Rifle"])
    rivals = (
        blue(16, 6, weapons=["Rifle"]),
        blue(16, 10, name="Cedar", AGI=72, initiative=4, weapons=["Pistol", "Blade"]),
    )
    p = Player(encounter(*figures, *rivals, size=(20, 16), secrets=True).start(4))
    assert play(p, 300) > 0.9
    p.frames(3)
    assert p.session.pending is None
    assert any(entry.key.endswith(":declare") for step in p.session.history for entry in step.opening.entries)
    assert p.has("Watch the replay")


def test_a_jump_by_mouse_asks_first():
    session = encounter(red(9, 15, 6), blue(25, 5), terrain=[block(2, 10, 8, 10, 6)]).start(dice=[9, 1, *[10] * 6])
    p = Player(session)
    p.click("Jump down")
    p.tap((11.5, 15, 0))
    assert p.sees("6 FRT tests")
    assert p.where("ash") == (9, 15, 6)
    p.click("Advance anyway")
    p.click("Jump")
    assert (p.where("ash")[2], session.dice.left) == (0, [])
