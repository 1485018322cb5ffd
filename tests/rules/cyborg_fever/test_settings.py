"""The nine group settings, and replacing house tables."""

from pathlib import Path

import pytest

from tabletop.files.armouries import load_armoury
from tabletop.reading import FileError
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.knocks import knock_back
from tabletop.rules.cyborg_fever.settings import Settings
from tabletop.rules.cyborg_fever.terms import KEYWORDS
from tabletop.rules.cyborg_fever.upkeep import upkeep
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import TORSO, WALL, arena, facts, gun, hurt, option, shoot, wounds


def both(key, other, *figures, **plan):
    return [arena(*(figures or [{}]), settings=settings, **plan) for settings in ({}, {key: other})]


def test_scale():
    games = both("scale", "cm", {"weapons": [gun()]}, {})
    assert [option(game, "move").fields[0].limit for game in games] == [5, pytest.approx(5 / 2.54)]
    assert [facts(game, target="b")["Range"] for game in games] == ["3.7 m", "9.5 m"]


def test_stat_bonus():
    assert [set(fighter(game, "a").stats.values()) for game in both("stat_bonus", 5)] == [{5}, {10}]


def test_base_toughness():
    ones = [fighter(game, "a") for game in both("base_toughness", 8)]
    assert [(one.toughness["head"], one.threshold, one.blood) for one in ones] == [(4, 3, 29), (7, 4, 35)]


def test_heat_cools():
    for game, left in zip(both("heat_cools", False), (0, 2), strict=True):
        game.edit_sheet("a", heat=2)
        run_rule(game, upkeep(game, "a"), [1])
        assert game.sheets["a"].heat == left


def test_ranged_defence():
    _, game = both("ranged_defence", "open", {"FS": 20, "weapons": [gun(DEX=8)]}, {})
    shoot(game, [20, 10, 13], ["block"])
    assert game.sheets["b"].exhaustion == 1


def test_toughness_loss():
    for game, left in zip(both("toughness_loss", "once per part"), (3, 4), strict=True):
        hurt(game, "a", ("torso", "Minor"), ("torso", "Minor"))
        assert fighter(game, "a").toughness["torso"] == left


def test_lethal_counter():
    for game, count in zip(both("lethal_counter", "any part"), (0, 1), strict=True):
        hurt(game, "a", ("left leg", "Lethal"))
        assert fighter(game, "a").lethal_count == count


def test_knockback_distance():
    games = both("knockback_distance", "travelled", {}, {"species": "synthetic"}, terrain=[WALL])
    for game, tiers in zip(games, (["Major", "Lethal"], ["Minor", "Minor"]), strict=True):
        run_rule(game, knock_back(game, "a", "b", (5, 10), 4), [TORSO, 4, TORSO, 4] + [1, 1] * (tiers[1] == "Lethal"))
        assert [tier for tier, _ in wounds(game)] == tiers


def test_blast_on_miss():
    _, game = both("blast_on_miss", False, {"weapons": [gun("Explodes(2)")]}, {})
    shoot(game, [1])
    assert game.body("b").x == 10


def test_a_gm_replaces_a_row_of_a_house_table():
    game = arena({}, house={"heat": {"jitters": {"least": 2, "skill": 4}}})
    game.edit_sheet("a", heat=1)
    run_rule(game, upkeep(game, "a"), [1])
    assert fighter(game, "a").score("WS").value == 1


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ({"equipment": ["Pebble"] * 46}, "weighs 46, and it can carry 45"),
        ({"species": "synthetic", "equipment": ["Pebble"] * 36}, "can carry 35"),
        ({"species": "synthetic", "augments": ["Muscle graft"]}, "organic"),
        ({"augments": ["Overdischarge battery"]}, "only a synthetic"),
        ({"weapons": ["Tank gun"]}, "only a vehicle"),
        ({"augments": ["Prosthetic arm"] * 3}, "prosthetic already"),
        ({"weapons": ["Coilpistl"]}, "did you mean 'Coilpistol'"),
    ],
)
def test_an_illegal_figure_is_refused(figure, message):
    with pytest.raises(FileError, match=message):
        arena(figure)


def test_the_manual_lists_every_keyword_and_setting_and_its_example_loads(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "cyborg-fever.md").read_text(encoding="utf-8")
    assert all(f"| {name}" in manual for name in KEYWORDS)
    assert [key for key in Settings.model_fields if f"| `{key}` |" in manual] == list(Settings.model_fields)
    (tmp_path / "gear.toml").write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    game = arena({"profile": "Fence"}, house=load_armoury(tmp_path / "gear.toml")[1])
    assert [arm.title for arm in fighter(game, "a").kit.carried] == ["Old Faithful", "Superior Knife"]
