"""Whole games: at random, under a meddling GM, and by bots."""

import random

import pytest

from tabletop.bots.bot import play_out
from tabletop.bots.chaos import random_answer
from tabletop.bots.standard import StandardBot
from tabletop.files.encounters import load_encounter
from tabletop.game.views import view
from tabletop.paths import ENCOUNTERS
from tabletop.rules.core import EVERYONE, Answer
from tabletop.rules.dies_irae.kit import arms, kit_fault, magazines
from tests.playing import assert_undoes_to, play_at_random, reloaded, stage, state
from tests.rules.dies_irae.squads import blue, mob, model, piece, red

TERRAIN = [
    piece("block", 20, 0, 12, 12, height=2, climbable=True),
    piece("block", 7, 16, 4, 4, tags=["heavy"]),
    piece("rubble", 18, 18, 10, 10),
    piece("fence", 14, 25, 0.5, 20),
    piece("door", 34, 14, 1, 8),
]


def brawl(**plan):
    events = [{"when": "wounded", "rebel": 30, "repeats": True}, {"when": "round", "rebel": 15, "repeats": True}]
    figures = (
        red("Boltgun", "Inferno Bolts", "Combat Knife", "Narthecium", "Chainsword", events=events, defects_at=90),
        red("Servo-Arm", "Flamer", "Frag Grenade", "Auspex", name="B", at=(5, 18), heroic_points=4),
        blue("Plasma Gun", "Power Fist", "Storm Shield", at=(8, 8), rebel=25),
        mob("Militia rifle", name="M", at=(8, 13)),
        blue("Heavy Bolter", "Hellfire Rounds", name="Y", at=(25, 5), z=10, entry={"hidden": True}),
        model("Gold", "G", 38, 18, "Meltagun", "Melta Bomb", entry={"arrives": 2}),
        model("Folk", "N", 12, 38),
    )
    sides = ("Red", "Blue", "Gold", {"name": "Folk", "neutral": True})
    return stage("dies-irae", *figures, terrain=TERRAIN, size=(10, 10), sides=sides, victory={"rounds": 4}, **plan)


def check(session):
    game = session.game
    for figure, sheet in game.sheets.items():
        token = game.tokens[figure]
        assert 0 <= sheet.wounds_left <= sheet.most_wounds and bool(token.out) == (not sheet.wounds_left)
        assert 0 <= sheet.points_left <= sheet.most_points and len(set(sheet.heroics)) == len(sheet.heroics)
        assert len(sheet.gifts) <= 5 and not kit_fault(game.armoury, sheet)
        assert all(0 <= arm.ammo <= arm.gun.ammo for arm in arms(game, figure))
        assert all(sheet.magazines_used.count(rounds) <= 2 for rounds in magazines(game, figure))
        assert token.presence != "board" or game.field.fits(figure, token.body)
    if session.pending.purpose == "action":
        assert game.tokens[session.pending.figure].standing and session.pending.side == game.flow.side
    for side in (session.pending.side, EVERYONE):
        seen = view(game, side)
        assert not any(sheet.rebel or sheet.events for sheet in seen.sheets.values())
        assert game.rules.overlay(seen).grid and game.rules.status(seen)
        assert all("Rebel" not in repr(game.rules.sheet_view(seen, figure)) for figure in seen.tokens)
    seen = view(game, session.pending.side)
    for option in session.pending.options:
        if option.preview and not option.refusal:
            option.preview(seen, option.with_defaults(Answer(option.id)))


@pytest.mark.parametrize("seed", range(6))
def test_random_games_keep_the_invariants_and_undo_to_the_start(seed):
    settings = {"strike_back": "free", "ammo_use": "per-action", "grenade_excess": "one-each"} if seed % 3 == 2 else {}
    session = brawl(fog=seed % 2 == 1, settings=settings).start(seed)
    start = state(session)
    for _ in play_at_random(session, seed):
        check(session)
    assert session.outcome
    assert_undoes_to(start, session)


def test_a_game_reloads_the_same_at_any_prompt(tmp_path):
    session = brawl().start(11)
    for _ in play_at_random(session, 11, 70):
        assert state(reloaded(session, tmp_path)) == state(session)


@pytest.mark.parametrize("seed", range(4))
def test_the_gm_may_do_anything_between_answers(seed):
    session, rng = brawl().start(seed), random.Random(seed)
    for _ in range(60):
        subject = rng.choice(list(session.game.tokens))
        answer = random_answer(session.game, session.gm_choice(subject), rng)
        if answer.option != "end":
            session.intervene(answer, subject)
        if session.pending is None:
            break
        check(session)
        session.answer(random_answer(session.game, session.pending, rng))


@pytest.mark.parametrize("name", ["orchard-road", "pilgrims-shrine", "reliquary-deck"])
def test_bots_play_each_encounter_to_its_end(name):
    session = load_encounter(ENCOUNTERS / f"{name}.toml").start(1, recording=False)
    list(play_out(session, {side: StandardBot(1) for side in session.game.setup.by_name}))
    assert session.outcome and any(token.out for token in session.game.tokens.values())
