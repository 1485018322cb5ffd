"""The standard bot in each of the real rulesets."""

import os
import subprocess
import sys

import pytest

from tabletop.bots.bot import play_out
from tabletop.bots.standard import StandardBot
from tabletop.bots.yardsticks import RandomBot
from tabletop.files.encounters import load_encounter, shipped_encounters, stock_encounter
from tabletop.paths import PACKAGE
from tabletop.rules.core import Attacked, Moved
from tests.boards import random_board
from tests.playing import stage

RULESETS = ("ashes", "cyborg-fever", "dies-irae")


def figure(name, side, profile, *at):
    return {"name": name, "side": side, "profile": profile, "at": list(at)}


def play(encounter, seed, rounds=40, **bots):
    session = encounter.start(seed, recording=False)
    bots = bots or dict.fromkeys(session.game.setup.by_name, StandardBot)
    return session, list(play_out(session, {side: bot(seed) for side, bot in bots.items()}, rounds))


def story(encounter, seed):
    events = play(encounter, seed, 5)[1]
    return repr([event for event in events if isinstance(event, Attacked | Moved)])


def stock(ruleset):
    return stock_encounter(random_board(3, (36, 30), 14), ruleset)


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_it_finishes_a_shipped_encounter_with_every_side_fighting(path):
    session, events = play(load_encounter(path), 1)
    assert session.outcome is not None
    assert len({session.game.side(event.figure) for event in events if isinstance(event, Attacked)}) > 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_beats_a_random_player(ruleset):
    assert play(stock(ruleset), 1, Red=StandardBot, Blue=RandomBot)[0].outcome.winners == ("Red",)


def test_a_game_is_the_same_in_a_fresh_process_with_another_hash_seed():
    encounters = [stock(ruleset) for ruleset in RULESETS]
    for encounter in encounters:
        play(encounter, 1, 3)  # to fill the caches
    code = "from tests.bots.test_rulesets import *; print([story(stock(ruleset), 2) for ruleset in RULESETS])"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    fresh = subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, env=environment, capture_output=True)
    assert fresh.stdout.decode().strip() == str([story(encounter, 2) for encounter in encounters])


@pytest.mark.parametrize(
    ("ruleset", "gunner", "brawler"), [("cyborg-fever", "Marksman", "Bruiser"), ("ashes", "Marksman", "Rigger")]
)
def test_a_marksman_keeps_its_distance(ruleset, gunner, brawler):
    figures = figure("Ann", "Red", gunner, 12, 10), figure("Bob", "Blue", brawler, 32, 10)
    session, events = play(stage(ruleset, *figures, size=(40, 20)), 1, 2, Red=StandardBot)
    assert any(isinstance(event, Attacked) for event in events)
    assert session.game.field.distance("ann", "bob") > 14


def test_it_shoves_an_enemy_off_a_roof():
    roof = [{"kind": "block", "rect": [5, 5, 8, 8], "height": 9}]
    figures = figure("Ann", "Red", "Rigger", 9, 9, 9), figure("Bob", "Blue", "Rigger", 12.2, 9, 9)
    _, events = play(stage("ashes", *figures, terrain=roof), 1, 4, Red=StandardBot)
    assert any(isinstance(event, Moved) and (event.figure, event.how) == ("bob", "fall") for event in events)


def test_it_jumps_down_when_it_is_stranded():
    terrain = [{"kind": "block", "rect": [5, 5, 4, 4], "height": 1.5}]
    figures = figure("Ann", "Red", "Bruiser", 7, 7, 1.5), figure("Bob", "Blue", "Bystander", 25, 7)
    _, events = play(stage("cyborg-fever", *figures, terrain=terrain), 1, 8, Red=StandardBot)
    assert any(isinstance(event, Moved) and event.path[-1][0] > 20 for event in events)


@pytest.mark.parametrize(("glass", "charges"), [([[15, 14], [15, 16]], True), ([[15, 5], [15, 25]], False)])
def test_it_charges_round_a_corner_but_not_the_long_way(glass, charges):
    figures = figure("Ann", "Red", "Razor", 13, 15), figure("Bob", "Blue", "Marksman", 17, 15)
    session = stage("cyborg-fever", *figures, terrain=[{"kind": "window", "line": glass}]).start(1)
    while session.pending.figure != "ann":
        session.answer(session.pending.default)
    assert (StandardBot().decide(session).option == "charge") == charges


@pytest.mark.parametrize(("ladder", "charges"), [([14.6, 14.5, 0.4, 1], True), ([21, 14.5, 0.4, 1], False)])
def test_it_charges_up_a_ladder_but_not_one_on_the_far_side(ladder, charges):
    roof = [{"kind": "block", "rect": [15, 11, 6, 8], "height": 1.2}, {"kind": "ladder", "rect": ladder, "height": 1.2}]
    figures = (
        figure("Ann", "Red", "Razor", 13.5, 15),
        figure("Bob", "Blue", "Marksman", 17.2, 15) | {"at": [17.2, 15, 1.2]},
    )
    session = stage("cyborg-fever", *figures, terrain=roof).start(1)
    while session.pending.figure != "ann":
        session.answer(session.pending.default)
    assert (StandardBot().decide(session).option == "charge") == charges
