"""Ways to set up and drive games in tests."""

import random
from pathlib import Path

from tabletop.bots.chaos import random_answer
from tabletop.files.encounters import encounter_from_table
from tabletop.files.saves import load_game, save_game
from tabletop.game.dice import GivenDice, narrate
from tabletop.rules.core import Answer, Choice, Roll


def stage(ruleset, *figures, terrain=(), size=(30, 30), board=None, sides=("Red", "Blue"), **plan):
    """An encounter. Each figure is a table as in an encounter file: {"side": "Red", "profile": ..., "at": ...}."""
    data = {
        "ruleset": ruleset,
        "map": {"format": 1, "name": "Test", "size": list(size), "terrain": list(terrain), **(board or {})},
        "side": [{"name": side} if isinstance(side, str) else side for side in sides],
        "figure": list(figures),
    }
    return encounter_from_table(data | plan, "test", Path())


def run_rule(game, rule, dice=(), answers=()):
    """Run one rule to its end with exactly these dice. Choices take `answers` in turn, then their defaults."""
    given, answers, reply = GivenDice(dice), list(answers), None
    while True:
        try:
            request = rule.send(reply)
        except StopIteration as end:
            assert not given.left, f"dice left over: {given.left}"
            assert not answers, f"answers left over: {answers}"
            return end.value
        if isinstance(request, Roll):
            reply = given.draw(request)
            game.events.append(narrate(game, request, reply))
        elif isinstance(request, Choice):
            answer = answers.pop(0) if answers else request.default
            reply = request.settle(game, Answer(answer) if isinstance(answer, str) else answer)
        else:
            reply = request.measured


def state(session):
    """Everything that must match for two games to be the same."""
    pending = session.pending
    asked = pending and (pending.purpose, pending.side if isinstance(pending, Choice) else pending.by)
    shelves = {shelf: dict(records) for shelf, records in session.game.shelves.items()}
    return shelves, list(session.game.tokens), session.dice.position, asked


def assert_undoes_to(start, session):
    """Undoing everything gives this state, and redoing it all gives the present one again."""
    end = state(session)
    while not session.undo_refusal:
        session.undo()
    assert state(session) == start
    while not session.redo_refusal:
        session.redo()
    assert state(session) == end


def reloaded(session, folder):
    save_game(session, folder / "game.ttsave")
    return load_game(folder / "game.ttsave")


def play_at_random(session, seed, prompts=10_000):
    """Gives random legal answers, and yields before each, until the game ends."""
    rng = random.Random(seed)
    for _ in range(prompts):
        if session.pending is None:
            return
        yield session
        session.answer(random_answer(session.game, session.pending, rng))
