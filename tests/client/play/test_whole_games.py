"""Games played by mouse and keys alone. A bot says what to do, and the hand has to find a way to do it."""

import pytest

from tabletop.board.transform import centre_of
from tabletop.bots.standard import StandardBot
from tabletop.client.play.aim import board_fields
from tabletop.files.encounters import load_encounter, shipped_encounters
from tabletop.paths import ENCOUNTERS
from tabletop.render.rulers import height_seen
from tabletop.rules.core import FigureField, PieceField, RouteField
from tests.client.play.player import Player


def give(p, answer):
    choice, game = p.session.pending, p.session.game
    option = choice.option(answer.option)
    if p.orders.option is not option:
        if not p.has(option.label):
            p.click(option.group)
        p.click(option.label)
    for field in board_fields(option):
        value = answer.values.get(field.id)
        if value is None or p.orders.option is not option:
            continue
        if isinstance(field, FigureField) and p.has(game.name(value)) and not p.refusal(game.name(value)):
            p.click(game.name(value))
        elif isinstance(field, PieceField):
            p.tap(centre_of([game.field.board.by_id[value].shape]))
        else:
            if isinstance(field, RouteField) and len(p.view.storeys) > 1 and not value.contact:
                level = max(z for z in p.view.storeys if z <= value.to[2] + 0.5)
                if p.view.storey != level:
                    name = height_seen(p.view.camera, level)
                    p.click(name if p.has(name) else name.split()[0])  # a long one drops its unit
            p.tap((value.contact or value.to) if isinstance(field, RouteField) else value)
    for button in ("Confirm", f"{option.label} anyway", "Do it anyway"):
        if p.session.pending is choice and p.has(button) and not p.refusal(button):
            p.click(button)


def play(p, prompts):
    """Gives the share of the bot's answers that the hand managed."""
    bot, managed = StandardBot(1), []
    while p.session.pending and len(managed) < prompts:
        p.until(lambda: p.orders.choice or p.has("I am ready") or not p.session.pending)
        if p.has("I am ready"):
            p.click("I am ready")
        elif choice := p.session.pending:
            p.frames()
            give(p, bot.decide(p.session))
            managed.append(p.session.pending is not choice)
            if not managed[-1]:
                p.key("esc")
                p.key("esc")
                give(p, choice.default)
                assert p.session.pending is not choice, f"Stuck on {choice.prompt!r}: {p.texts()}"
    return sum(managed) / len(managed)


def test_a_whole_game_to_the_victory_screen():
    p = Player(load_encounter(ENCOUNTERS / "pump-house.toml").start(3))
    assert play(p, 1000) > 0.9
    p.frames(3)
    assert p.sees(f"Victory for {p.session.outcome.winners[0]}")
    p.click("Watch the replay")
    assert p.screen is not p.play


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_encounter_opens_and_can_be_played(path):
    assert play(Player(load_encounter(path).start(1)), 6) > 0.6
