import pytest

from tabletop.files.restaging import encounter_from_game
from tabletop.game.log import Log
from tabletop.rules.core import Answer, Refused
from tabletop.rules.cyborg_fever.fighter import fighter
from tests.rules.cyborg_fever.arena import encounter, vehicle, wounds


@pytest.fixture
def session():
    return encounter({}, {"profile": "Razor"}, vehicle(), secrets=True).start(1)


def gm(session, figure, id, **values):
    session.intervene(Answer(id, values), figure)
    return fighter(session.game, figure)


def test_an_untouched_form_changes_nothing(session):
    for figure, ids in (("b", ("stats", "kit", "hold")), ("c", ("stats", "kit"))):
        before = session.game.sheets[figure]
        assert [gm(session, figure, id).sheet for id in ids] == [before] * len(ids)


def test_edits_take_effect_and_stay_out_of_the_log(session):
    assert gm(session, "b", "stats", FS=77, toughness=4).toughness["torso"] == 9
    assert gm(session, "c", "stats", DRB=77).durability == 77
    assert gm(session, "b", "skill", skill="Hacking", value=77).sheet.skills[0].value == 77
    one = gm(session, "b", "kit", weapons=("Coilpistol", "Superior Sword"), damaged=("Blade arm (left arm)",))
    assert [arm.title for arm in one.kit.arms.values() if arm.ready] == ["Coilpistol", "Close Combat Weapon"]
    assert "77" not in Log(session, "Red").text()
    with pytest.raises(Refused, match="can carry"):
        gm(session, "b", "kit", armour=("HAST suit",) * 2)


def test_harm_and_healing(session):
    assert gm(session, "b", "injure", tier="Lethal", part="left leg").sheet.lost == ("left leg",)
    assert gm(session, "b", "heal", what="0").sheet.lost == ()
    gm(session, "b", "hit", dice="7", saves=False, aim="torso")
    assert wounds(session.game) == [("Minor", "torso")]
    assert gm(session, "b", "condition", out=2).sheet.unconscious
    assert not gm(session, "b", "condition", out=0).sheet.unconscious
    assert gm(session, "b", "kill").sheet.dead
    gm(session, "b", "heal")
    assert session.game.tokens["b"].standing and not wounds(session.game)


def test_checks_are_called_for(session):
    gm(session, "a", "check", test="Stealth", difficulty="Easy")
    gm(session, "a", "opposed", test="NGT", rival="b")
    log = Log(session, "Red").text()
    assert "a rolls a check of Stealth (3d6)" in log and "wins the opposed check" in log


def test_one_vehicle_blowing_up_can_damage_the_next():
    session = encounter({}, vehicle(AV=0) | {"at": (20, 20)}, vehicle(AV=0, DRB=0) | {"at": (20, 23)}).start(1)
    gm(session, "b", "injure", strength=99)
    assert session.game.tokens["b"].out == "destroyed"
    assert session.game.sheets["c"].dead or session.game.sheets["c"].hull.durability_lost


def test_a_game_restaged_keeps_wounds_and_its_round(session):
    while session.game.round < 3:
        session.answer("end turn")
    gm(session, "a", "injure", tier="Lethal", part="left leg")
    gm(session, "a", "condition", shock=3)
    sheet = encounter_from_game(session.game).start(1).game.sheets["a"]
    assert (sheet.lost, sheet.shocks) == (("left leg",), ((3, 4),))
