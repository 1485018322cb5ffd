"""A batch game builds its menus a section at a time, and must be the same game."""

import random

import pytest

from tabletop.bots.chaos import random_answer
from tabletop.files.encounters import load_encounter, shipped_encounters
from tabletop.rules.core import Option, Options, by_verb
from tests.game.drills import melee
from tests.playing import state

SECTIONS = by_verb({"legs": "walk run", "arms": "shoot"})
MADE = {"legs": [Option("walk", ""), Option("run fast", "", refusal="Tired.")], "arms": [Option("shoot bow", "")]}


def menu(recording, made=MADE):
    built, game = [], melee().start(1, recording=recording).game
    return Options(game, SECTIONS, lambda section: built.append(section) or made[section]), built


def test_a_batch_game_builds_only_what_is_asked_for_and_that_once():
    options, built = menu(recording=False)
    assert [options.allows(id) for id in ("walk", "run fast", "run slowly", "fly")] == [True, False, False, False]
    assert built == ["legs"]
    assert [option.id for option in options] == ["walk", "run fast", "shoot bow"]
    assert built == ["legs", "arms"]


def test_a_recorded_game_builds_it_all_at_once():
    assert menu(recording=True)[1] == ["legs", "arms"]


def test_an_option_that_could_never_be_found_is_a_fault():
    with pytest.raises(AssertionError, match="kick"):
        menu(True, MADE | {"arms": [Option("kick", "")]})


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_batch_game_offers_what_a_recorded_one_does(path):
    encounter, rng = load_encounter(path), random.Random(3)
    recorded, batch = encounter.start(2), encounter.start(2, recording=False)
    for _ in range(25):
        choice = recorded.pending
        for option in reversed(choice.options):
            found = batch.pending.option(option.id)
            assert (found.label, found.fields, found.refusal) == (option.label, option.fields, option.refusal)
        answer = random_answer(recorded.game, choice, rng)
        recorded.answer(answer)
        batch.answer(answer)
    assert state(batch)[0] | {"sightings": {}} == state(recorded)[0] | {"sightings": {}}
