"""Whole games with random answers, checked against each ruleset's invariants at every prompt."""

import random

from tabletop.bots.chaos import random_answer
from tabletop.files.encounters import load_encounter, shipped_encounters, stock_encounter
from tabletop.files.parties import roster_of, save_party
from tabletop.game.views import view
from tabletop.reading import FileError, read_toml
from tabletop.rules.core import Refused
from tests.boards import random_board
from tests.playing import reloaded, state
from tests.rules.ashes import test_whole_games as ashes
from tests.rules.cyborg_fever import test_games as cyborg_fever
from tests.rules.dies_irae import test_games as dies_irae

MOST_PROMPTS = 20_000
INVARIANTS = {
    "cyborg-fever": lambda session: (cyborg_fever.assert_sound(session.game), cyborg_fever.show_everything(session)),
    "ashes": ashes.check_invariants,
    "dies-irae": dies_irae.check,
}


def encounter_for(ruleset, seed):
    """Every fourth is a shipped encounter. The rest are stock forces on random boards."""
    rng = random.Random(seed)
    if seed % 4 == 3:
        paths = [path for path in shipped_encounters() if read_toml(path)["ruleset"] == ruleset]
        encounter = load_encounter(paths[seed // 4 % len(paths)])
    else:
        encounter = _on_a_random_board(ruleset, rng)
    # Random players seldom finish each other off.
    victory = encounter.plan.victory.model_copy(update={"rounds": rng.randint(2, 4)})
    return encounter.edited(victory=victory, secrets=rng.random() < 0.5, fog=rng.random() < 0.2)


def _on_a_random_board(ruleset, rng):
    while True:
        size = rng.randint(18, 26), rng.randint(14, 22)
        board = random_board(rng.getrandbits(32), size, rng.randint(2, 8), aligned=rng.random() < 0.3)
        encounter = stock_encounter(board, ruleset)
        kept = tuple(f for side in ("Red", "Blue") for f in _some(encounter.plan.figure, side, rng))
        encounter = encounter.edited(figure=kept, deploy=rng.random() < 0.2)
        try:
            return encounter.game and encounter
        except FileError as error:
            assert all("no room" in fault.cause for fault in error.faults)


def _some(figures, side, rng):
    return rng.sample([figure for figure in figures if figure.side == side], rng.randint(1, 5))


def answer_keenly(session, rng):
    """Half are among a bot's attacks and other deeds, so that figures get hurt."""
    choice = session.pending
    if choice.candidates and rng.random() < 0.5:
        keen = [
            c.answer for c in choice.candidates(view(session.game, choice.side)) if c.role != "move" and c.worth > 0
        ]
        try:
            return choice.settle(session.game, rng.choice(keen))
        except IndexError, Refused:
            pass
    return random_answer(session.game, choice, rng)


def play(ruleset, seed, folder):
    session, rng = encounter_for(ruleset, seed).start(seed), random.Random(seed)
    start, saved_at = state(session), rng.randrange(40)
    for prompt in range(MOST_PROMPTS):
        if session.pending is None:
            break
        INVARIANTS[ruleset](session)
        if prompt == saved_at:
            assert state(reloaded(session, folder)) == state(session)
        session.answer(answer_keenly(session, rng))
    assert session.outcome, "the game doesn't end"
    for side in session.game.setup.by_name:
        save_party(roster_of(session.game, side), folder / "party.toml")
    assert state(reloaded(session, folder)) == state(session)
    session.gm_present = True
    while not session.undo_refusal:
        session.undo()
    assert state(session) == start
