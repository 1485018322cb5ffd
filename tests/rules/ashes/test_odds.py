"""The dice arithmetic, against full enumerations and icepool."""

from collections import Counter
from itertools import product

import icepool
import pytest

from tabletop.game.odds import Odds
from tabletop.game.views import view
from tabletop.rules.ashes.damage import Damage, after_armour, after_save
from tabletop.rules.ashes.percentile import degrees, die_jams, hit_chance, hit_degrees, is_double, lead, win_chance
from tabletop.rules.core import Answer
from tests.rules.ashes.scenes import block, blue, encounter, give, low_wall, red, scene, shoot

D100 = range(1, 101)


def contest_by_the_book(attack, dodge, dex, agi):
    if attack != dodge and (attack == 1 or dodge == 100):
        return True
    if attack != dodge and (attack == 100 or dodge == 1):
        return False
    return attack + dex >= dodge + agi


@pytest.mark.parametrize(("dex", "agi"), [(45, 45), (70, 40), (35, 95), (0, 150), (160, -20)])
def test_contests_against_icepool(dex, agi):
    hits = icepool.map(lambda a, d: contest_by_the_book(a, d, dex, agi), icepool.d100, icepool.d100)
    assert hit_chance("roll-high", dex, agi) == pytest.approx(float(hits.probability(True)))
    wins = sum(lead(a, dex, d, agi) > 0 for a, d in product(D100, D100))
    assert win_chance(dex, agi) == pytest.approx(wins / 10_000)
    under = sum(hit_degrees("degrees", a, dex, d, agi) > 0 for a, d in product(D100, D100))
    assert hit_chance("degrees", dex, agi) == under / 10_000


def test_naturals():
    assert [degrees(1, -30), degrees(1, 45), degrees(100, 130), degrees(100, 45), degrees(2, 130)] == [1, 5, -1, -6, 13]
    assert hit_degrees("roll-high", 1, 0, 90, 90) == 1
    assert hit_degrees("roll-high", 100, 90, 2, 0) == 0
    assert hit_degrees("roll-high", 50, 0, 100, 90) == 1
    assert hit_degrees("roll-high", 99, 90, 1, 0) == 0
    assert [hit_degrees("roll-high", n, dex, n, 40) for n in (1, 100) for dex in (39, 50)] == [0, 2, 0, 2]


def test_the_real_rule_jams_on_one_roll_in_ten():
    start, jams = scene(red(weapons=["Carbine"]), blue(AGI=200)), []
    for roll in range(2, 101):
        game = start.copy()
        shoot(game, "Carbine", [roll, 50])
        jams += [roll] * game.sheets["ash"].weapons[0].jammed
    assert jams == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]


def test_full_auto_jams_against_icepool():
    digit = icepool.d10 - 1
    expected = icepool.map(lambda tens, units, die: tens == units or die in (tens, units), digit, digit, digit)
    ours = sum(is_double(roll) or die_jams(die, roll) for roll, die in product(D100, range(1, 11)))
    assert ours / 1000 == float(expected.probability(True))
    assert [die for die in range(1, 11) if die_jams(die, 7)] == [7, 10]


def one_step_at_a_time(points, steps):
    grades = sorted([3] * points[0] + [2] * points[1] + [1] * points[2])
    for _ in range(steps):
        grades = sorted(grade for grade in [*grades[:-1], *(g - 1 for g in grades[-1:])] if grade)
    return tuple(grades.count(grade) for grade in (3, 2, 1))


@pytest.mark.parametrize("points", [(1, 2, 1), (4, 2, 0), (0, 0, 2), (0, 0, 0)])
def test_saves_against_icepool(points):
    expected = icepool.d100.map(lambda roll: one_step_at_a_time(points, (55 - roll) // 10 if roll <= 45 else 0))
    ours = Counter(after_save(Damage(*points), max(degrees(roll, 45), 0)).points for roll in D100)
    assert ours == dict(expected.items())


def test_armour_spends_its_whole_budget_worst_first():
    for *points, budget in product(range(4), range(4), range(4), range(20)):
        assert after_armour(Damage(*points), budget).weight == max(Damage(*points).weight - budget, 0)
    assert [after_armour(Damage(2, 1, 1), budget).points for budget in (1, 2, 3, 7)] == [
        (1, 2, 1), (1, 1, 2), (1, 1, 1), (0, 0, 2),
    ]  # fmt: skip


def odds_of(session, id, **values):
    seen, option = view(session.game, session.pending.side), session.pending.option(id)
    answer = option.settle(seen, Answer(id, values))
    odds = Odds(seen, option, answer, option.preview(seen, answer).odds_on)
    odds.work()
    return odds.chances


def test_odds_are_exact_to_hit_and_count_the_penalty():
    session = encounter(red(DEX=60, AGI=60, weapons=["Lance"]), blue(FRT=10)).start(dice=[9, 1])
    give(session, "advance", way=(6, 15))
    give(session, "advance", way=(7, 15))
    chances = odds_of(session, "attack Lance", target="birch")
    chance = hit_chance("roll-high", 50, 40)
    assert (chances["hit"].share, chances["hit"].exact) == (chance, True)
    assert chances["injure"].share == pytest.approx(chance, abs=0.04)
    assert chances["put out"].share == pytest.approx(chance * 0.9, abs=0.04)


def test_odds_while_declaring_start_from_the_declared_move():
    figures = red(AGI=60, weapons=["Lance"]), blue(initiative=6)
    wall = low_wall(7, 4, "wall") | {"line": [[7, 10], [7, 16]]}
    session = encounter(*figures, terrain=[wall], secrets=True).start(dice=[5, 5])
    give(session, "advance", way=(5, 18))
    give(session, "advance", way=(8, 18))
    assert session.game.body("ash").position == (5, 15, 0)
    assert odds_of(session, "attack Lance", target="birch")["hit"].share == hit_chance("roll-high", 30, 40)


def test_the_odds_of_a_shove_follow_it_over_the_edge():
    figures = red(7.74, 15, 6), blue(9, 15, 6)
    chances = odds_of(encounter(*figures, terrain=[block(2, 10, 8, 10, 6)]).start(dice=[9, 1]), "shove", target="birch")
    assert chances["hit"].share == win_chance(40, 40)
    assert chances["injure"].share == pytest.approx(win_chance(40, 40) * 0.6, abs=0.04)
