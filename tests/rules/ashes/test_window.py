"""Ashes by mouse, at 1280×720."""

import pytest

from tabletop.client.play.aim_drawing import note_of
from tabletop.client.play.effects import merged
from tests.client.play.player import Player
from tests.rules.ashes.scenes import FAIL, HIT, MISS, block, blue, encounter, log, marked, red


def seated(first=None, *others, dice=(), **plan):
    """Ash has the first step, and four actions."""
    ash = first or red(5, 10)
    ash["changes"] = {"initiative": 30, "AGI": 80} | ash["changes"]
    others = others or (blue(12, 10),)
    steps = range(len(others) + 1, 0, -1)
    return Player(encounter(ash, *others, size=(30, 20), **plan).start(dice=[*steps, *dice]))


def card(p, figure):
    p.point(figure)
    return {label: value for label, value, *_ in note_of(p.orders).rows}


def test_a_pinned_veterans_armour_and_weapons_show_without_scrolling():
    veteran = red(5, 10, weapons=["Rifle", "Grenade"], armour={"head": 3, "torso": 4, "limbs": 2})
    p = seated(veteran)
    p.click("Hit the Ground")
    p.click("Look at Ash")
    assert p.sees("Pinned") and p.sees("Grenade") and p.sees("Armour")
    assert not p.has("Scroll sheet")


def test_the_odds_leave_the_targets_sheet_in_view():
    p = seated(red(12, 12, weapons=["Rifle"]), blue(25, 9))
    p.move((5, 700))
    p.click("Look at Birch")
    sheet = (1000, 50, 280, 370)
    before = bytes(p.ui.surface.subsurface(sheet).copy().get_buffer())
    p.point("birch")
    assert p.sees("Chance to hit")
    assert bytes(p.ui.surface.subsurface(sheet).copy().get_buffer()) == before


def test_a_pick_of_dice_jams_the_gun_and_each_remedy_is_one_click():
    saves = [1] * 12
    p = seated(red(5, 10, weapons=["Shredder"], DEX=50), dice=(7, 2, 4, 64, 60, *saves, 1))
    p.tap("birch")
    p.click("7 + 4: 12 hits")
    assert [words for _, words in merged(p.view.animation.floaters)] == ["No damage ×12"]
    assert p.refusal("Attack with Shredder") == "It is jammed."
    p.click("Unjam Shredder")
    p.click("Reload Shredder")
    assert p.sees("20 of 20") and not p.refusal("Attack with Shredder")


@pytest.mark.parametrize(("table", "part"), [("Humanoid", "Left arm"), ("Walker", "Sensors")])
def test_a_targeted_hit_is_placed_on_the_diagram(table, part):
    p = seated(red(5, 10, weapons=["Scattergun"]), blue(12, 10, locations=table), dice=(*HIT, FAIL))
    p.click("Attack with Scattergun")
    p.choose("Aim", "My pick")
    p.tap("birch")
    p.click(part)
    p.click("Confirm")
    assert f"1 hit on Birch's {part.lower()}" in log(p.session)
    assert [floater.label for floater in p.view.animation.floaters] == ["2 aggravating, 3 surface"]


def test_a_fire_bomb_scatters_and_then_burns():
    p = seated(red(5, 10, weapons=["Fire bomb"]), dice=(*MISS, 10, *HIT, FAIL))
    for _ in range(2):
        p.click("Attack with Fire bomb")
        p.tap("birch")
    p.point("birch")
    assert "The blast catches nobody" in log(p.session) and p.sees("Burning")


def test_one_click_shoves_the_only_enemy_in_contact_off_a_roof():
    figures = red(7.74, 10, 3.7), blue(9, 10, 3.7), blue(25, 5, name="Cedar")
    p = seated(*figures, terrain=[block(2, 5, 8, 10, 3.7)], dice=(*HIT, FAIL, 1, 1, 41))
    p.hover("Shove")
    assert p.sees("3 FRT tests")
    p.click("Shove")
    assert (p.where("birch")[2], marked(p.session.game)) == (0, (0, 1, 0))


def test_the_card_leaves_the_end_of_a_shove_in_view():
    p = seated(red(10, 8), blue(10, 9.26))
    p.hover("Shove")
    x, y = p.at(p.orders.aim.preview.traces[0].points[-1])
    assert sum(p.ui.surface.get_at((round(x) + 22, round(y) + 12))[:3]) > 200  # the ground, and not the dark card


def test_a_jumper_may_test_for_balance_and_roll_again():
    p = seated(red(5, 10, 3.7, traits=["Head for heights"]), terrain=[block(2, 5, 8, 10, 3.7)], dice=(FAIL, 10))
    p.click("Jump down")
    p.tap((11.5, 13, 0))
    for label in ("Advance anyway", "Test for balance", "Roll again"):
        p.click(label)
    assert p.where("ash")[2] == 3.7 and p.sees("recovers on the very edge")


def test_overwatch_answers_a_move_with_a_click():
    p = seated(red(5, 10, weapons=["Lance"]), blue(20, 10, AGI=60), dice=MISS)
    p.click("Overwatch")
    p.tap((17, 10))
    p.tap("birch")
    p.click("Stand Up")
    p.click("Hold")
    assert log(p.session).count("Ash reacts from Overwatch") == 1


@pytest.mark.parametrize(
    ("settings", "x", "label", "value"),
    [
        ({"hit_contest": "degrees"}, 12, "Roll under", "40 against 40"),
        ({"pin_on": "hit"}, 12, "Pins", "on a hit"),
        ({"extreme_range": "long-shot"}, 22, "Long shot", "−30"),
        ({"range_inches": 1}, 11.26, "Range", "5 ranges: long"),
    ],
)
def test_the_card_follows_the_settings(settings, x, label, value):
    p = seated(red(5, 10, weapons=["Pistol"]), blue(x, 10), settings=settings)
    assert card(p, "birch")[label] == value


def test_the_result_lists_those_who_routed():
    others = blue(12, 10), blue(25, 5, name="Cedar")
    p = seated(red(5, 10, weapons=["Cannon"]), *others, dice=(*HIT, FAIL, FAIL, 1))
    p.tap("birch")
    p.click("End activation")
    p.click("End activation")
    p.frames(3)
    assert p.sees("Victory for Red")
    rematch = p.spot("Rematch").rect
    p.move((rematch.x + 200, rematch.y - 30))  # the second figure of the last side
    p.frames(2, 0.4)
    assert p.sees("Cedar: routed")
