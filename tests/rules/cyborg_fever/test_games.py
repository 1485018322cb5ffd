"""Whole games with random answers, which must keep the invariants."""

import random
import re

import pytest

from tabletop.bots.chaos import random_answer
from tabletop.files.encounters import load_encounter
from tabletop.files.parties import Roster, party_from_table, party_to_table, roster_of
from tabletop.game.dice import SeededDice
from tabletop.game.log import Log
from tabletop.game.views import view
from tabletop.paths import ENCOUNTERS
from tabletop.rules.core import GM, Answer, Party, Refused
from tabletop.rules.core.armoury import stock_armoury
from tabletop.rules.cyborg_fever import RULESET
from tabletop.rules.cyborg_fever.fighter import fighter
from tests.playing import assert_undoes_to, play_at_random, reloaded, stage, state

TERRAIN = [
    {"kind": "block", "rect": [8, 0, 4, 4], "height": 4, "climbable": True},
    {"kind": "barricade", "line": [[10, 8], [10, 12]]},
    {"kind": "door", "line": [[6, 14], [8, 14]], "state": "locked"},
]


def brawl(seed, **plan):
    """Stock profiles at close quarters, with spare weapons from the whole armoury."""
    rng, armoury = random.Random(seed), stock_armoury(RULESET)
    profiles = [name for name in armoury["profiles"] if name != "Corvette"]
    light = [name for name, entry in armoury["weapons"].items() if entry["weight"] <= 9]
    figures = []
    for number in range(6):
        profile = rng.choice(profiles)
        spare = {"STR": 14, "stowed": rng.sample(light, 2)} if "hull" not in armoury["profiles"][profile] else {}
        at = (6 + 8 * (number % 2), 6.5 + 4 * (number // 2) + 2 * (number > 3))
        figures.append({"side": ("Red", "Blue")[number % 2], "profile": profile, "at": at, "changes": spare})
    return stage("cyborg-fever", *figures, terrain=TERRAIN, size=(20, 20), victory={"rounds": 6}, **plan)


def assert_sound(game):
    for figure, token in game.tokens.items():
        one = fighter(game, figure)
        assert not one.overloaded
        assert not ((one.sheet.dead or one.sheet.unconscious) and not token.out and game.progress.stage == "play")
        if token.presence == "board":
            assert game.field.fits(figure, token.body), f"{figure} doesn't fit"
        if not one.hull:
            assert one.sheet.dead or one.lethal_count < one.threshold
            assert min(*one.toughness.values(), one.movement, one.attacks, one.action_points) >= 1
            hands = [(hand, arm.terms().on_wrist) for arm in one.kit.carried if arm.ready for hand in arm.hands]
            assert len(hands) == len(set(hands))
            assert one.has_blood or not one.blood_loss


def show_everything(session):
    choice = session.pending
    game = view(session.game, choice.side)
    RULESET.status(game)
    for figure in game.tokens:
        assert 0 <= RULESET.glance(game, figure).health <= 1
        assert RULESET.sheet_view(game, figure).sections
    choice.settle(session.game, choice.default)
    for option in choice.options:
        if option.preview and not option.refusal:
            option.preview(game, option.with_defaults(Answer(option.id)))


@pytest.mark.parametrize("seed", range(10))
def test_random_games_keep_the_invariants(seed):
    session, rng = brawl(seed, secrets=seed % 2 == 0).start(seed), random.Random(seed)
    while choice := session.pending:
        assert_sound(session.game)
        show_everything(session)
        game, answer = view(session.game, choice.side), random_answer(session.game, choice, rng)
        keen = (
            [c.answer for c in choice.candidates(game) if c.role != "move" and c.worth > 0] if choice.candidates else []
        )
        try:
            answer = choice.settle(session.game, rng.choice([*keen, answer]))
        except Refused:
            continue
        if preview := choice.option(answer.option).preview:
            preview(game, answer)
        session.answer(answer)
    assert_sound(session.game)
    assert not re.search(r"\b[a-z]+_[a-z]+\b|None|\{", Log(session, GM).text())
    for side in ("Red", "Blue"):
        roster = roster_of(session.game, side)
        sheets = [sheet for _, sheet in party_from_table(party_to_table(roster), "party").members]
        assert sheets == [sheet for _, sheet in roster.members]


def test_saving_and_undoing_change_nothing(tmp_path):
    session = brawl(3).start(3)
    first = state(session)
    for number, _ in enumerate(play_at_random(session, 3, prompts=60)):
        if number % 4 == 0:
            assert state(reloaded(session, tmp_path)) == state(session)
    assert_undoes_to(first, session)


@pytest.mark.parametrize("seed", range(4))
def test_the_gm_may_do_anything_at_any_time(seed):
    session, rng = brawl(seed + 20).start(seed), random.Random(seed)
    for _ in range(50):
        if session.pending is None:
            break
        show_everything(session)
        session.answer(random_answer(session.game, session.pending, rng))
        subject = rng.choice(list(session.game.tokens))
        choice = session.gm_choice(subject)
        choice.options = tuple(option for option in choice.options if option.group != "Table" or option.id == "note")
        try:
            session.intervene(random_answer(session.game, choice, rng), subject)
        except Refused:  # winding the action back can change what is legal
            continue
    assert any(step.opening.gm for step in session.history)


@pytest.mark.parametrize("seed", range(3))
def test_a_random_camp_leaves_a_party_that_loads(seed):
    session = Roster("cyborg-fever", Party("Crew", 2000)).camp(SeededDice(seed))
    for _ in play_at_random(session, seed, prompts=120):
        show_everything(session)
        assert_sound(session.game)
        assert session.game.parties["Crew"].money >= 0
    roster = roster_of(session.game, "Crew")
    assert party_from_table(party_to_table(roster), "party").party == roster.party


@pytest.mark.parametrize("name", ["pump-house", "relay-tower", "toll-bridge"])
def test_shipped_encounters_play(name):
    session = load_encounter(ENCOUNTERS / f"{name}.toml").start(1)
    for _ in play_at_random(session, 1, prompts=25):
        assert_sound(session.game)
    assert all(RULESET.map_key(session.game, piece) for piece in session.game.field.board.pieces)
