"""Initiative steps: delay, shared steps and their secrets, Overwatch, and rout."""

import pytest

from tabletop.game.views import view
from tabletop.rules.ashes.character import allowance, score
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.core import EVERYONE, Answer, Refused, Way
from tests.rules.ashes.scenes import (
    FAIL,
    HIT,
    MISS,
    armour,
    asked,
    block,
    blue,
    encounter,
    give,
    log,
    low_wall,
    marked,
    red,
)

AGAIN = (9, 1)  # the next round's initiative
GUN, CANNON = {"weapons": ["Carbine"]}, {"weapons": ["Cannon"]}


def shared(first=None, second=None, **plan):
    return encounter(first or red(**GUN), second or blue(**GUN), **plan).start(dice=[5, 5])


def test_delay_is_once_a_round_and_before_acting():
    session = encounter(red(), blue()).start(dice=[9, 1])
    give(session, "delay")
    give(session, "advance", way=(16, 15))
    assert "begun" in session.pending.option("delay").refusal
    give(session, "end")
    assert "once" in session.pending.option("delay").refusal


def test_with_no_empty_step_a_delay_shares_step_zero():
    session = encounter(red(initiative=0), blue(initiative=0)).start(dice=[2, 1])
    give(session, "delay")
    give(session, "delay")
    assert (session.game.flow.now, session.game.flow.acting, asked(session)) == (
        0,
        ("ash", "birch"),
        ("declare", "ash"),
    )


def test_two_on_one_step_can_kill_each_other():
    session = shared(red(**CANNON), blue(**CANNON))
    give(session, "attack Cannon", target="birch")
    give(session, "end")
    give(session, "attack Cannon", target="ash")
    give(session, "end", *HIT, FAIL, *HIT, FAIL, 10, 10)
    assert (session.game.standing(), session.outcome.winners) == ([], ())


def test_a_shared_step_is_rolled_against_where_and_how_the_others_began():
    wall = {"kind": "wall", "line": [[7, 16], [7, 25]]}
    session = shared(red(5, 14, **GUN), blue(15, 14, **GUN), terrain=[wall])
    give(session, "advance", way=(5, 18))
    give(session, "duck")
    give(session, "attack Carbine", target="ash")
    give(session, "attack Carbine", 50, 50, FAIL, 50, 50, FAIL, *AGAIN, target="ash")
    assert (marked(session.game, "ash"), session.game.body("ash").y) == ((0, 2, 2), pytest.approx(18))
    assert "Ash is put back" in log(session)
    assert "Birch is put back" not in log(session)


def test_the_end_of_a_mutual_kill_says_who_rolls_for_injuries():
    session = shared(red(**CANNON), blue(**CANNON))
    give(session, "attack Cannon", target="birch", aim="weakest")
    give(session, "end")
    give(session, "attack Cannon", target="ash")
    give(session, "end", *HIT, FAIL, *HIT, FAIL, 10, 90)
    assert session.game.rules.status(session.game).phase == ""
    for words in ("Birch, at a weak spot", "Ash was incapacitated: adds 25", "Ash recovers", "Birch dies"):
        assert words in log(session)


def test_pins_and_wear_wait_for_the_end_of_the_step():
    session = shared(second=blue(armour={"torso": 3}))
    give(session, "attack Carbine", target="birch")
    give(session, "end")
    give(session, "advance", way=(18, 15))
    give(session, "end", 65, 50, 4, 4, 1, FAIL, 4, 1, 1, FAIL, *AGAIN)
    game = session.game
    assert (marked(game), armour(game, "torso"), game.body("birch").prone) == ((0, 0, 0), 0, True)
    assert game.body("birch").x == pytest.approx(18)


def test_a_declaration_overtaken_by_events_is_wasted():
    session = shared()
    give(session, "attack Carbine", target="birch")
    give(session, "attack Carbine", target="birch")
    give(session, "end", 11, 98, *AGAIN)
    assert "Ash loses an action" in log(session)


def test_declaring_counts_on_standing_up_and_on_earlier_moves():
    session = shared(red(AGI=50, initiative=4) | {"prone": True})
    assert session.pending.option("advance").refusal
    give(session, "stand")
    give(session, "advance", way=(9, 15))
    with pytest.raises(Refused):
        session.answer("advance", way=(3, 15))
    give(session, "advance", way=(9, 19))
    give(session, "end", *AGAIN)
    assert session.game.body("ash").position == pytest.approx((9, 19, 0))


def test_the_later_mover_stops_short():
    session = shared(second=blue(12, 15))
    for _ in range(2):
        give(session, "advance", way=(8.5, 15))
        give(session, "end", *AGAIN * (asked(session)[1] == "birch"))
    assert (session.game.body("ash").x, session.game.body("birch").x) == pytest.approx((8.5, 9.76), abs=0.06)


def test_two_can_shove_each_other_off():
    session = shared(red(5, 15, 1), blue(6.26, 15, 1), terrain=[block(4, 10, 3.3, 10, 1)])
    give(session, "shove", target="birch")
    give(session, "end")
    give(session, "shove", target="ash")
    give(session, "end", *HIT, *HIT, FAIL, 10, FAIL, 10, *AGAIN)
    assert [session.game.body(figure).z for figure in ("ash", "birch")] == [0, 0]


def test_whoever_is_left_alone_by_a_delay_acts_freely():
    session = shared()
    give(session, "attack Carbine", target="birch")
    give(session, "end")
    give(session, "delay")
    assert (asked(session), session.game.flow.declared) == (("action", "ash"), ())


@pytest.mark.parametrize("secrets", [True, False])
def test_declarations_are_secret_only_with_secrets_on(secrets):
    def seen_after(*answers):
        session = shared(secrets=secrets)
        for id, values in answers:
            give(session, id, **values)
        assert asked(session) == ("declare", "birch")
        assert view(session.game, "Red").flow.declared == session.game.flow.declared
        views = [view(session.game, side) for side in ("Blue", EVERYONE)]
        shown = [(v.shelves, v.rules.overlay(v), v.rules.status(v), v.rules.sheet_view(v, "ash")) for v in views]
        return shown, log(session, "Blue"), session.pending.facts

    shot = seen_after(("advance", {"way": (7, 15)}), ("attack Carbine", {"target": "birch"}))
    assert (shot == seen_after(("duck", {})) == seen_after(("end", {}))) == secrets


def test_hitting_the_ground_lasts_until_its_next_activation_and_a_delay_keeps_it():
    session = encounter(red(), blue(**GUN)).start(dice=[9, 1])
    give(session, "duck")
    give(session, "attack Carbine", 69, 50, target="ash")
    give(session, "end", *AGAIN)
    give(session, "delay")
    give(session, "attack Carbine", 69, 50, target="ash")
    give(session, "end")
    assert (session.game.sheets["ash"].turn.ducking, session.game.body("ash").prone) == (False, True)


def watching(mover=None, **plan):
    session = encounter(red(AGI=72, initiative=4, weapons=["Pistol"]), mover or blue(16, 15, AGI=60), **plan).start(
        dice=[9, 1]
    )
    give(session, "overwatch")
    return session


def test_overwatch_hands_over_the_decision_and_carries_on_the_penalty():
    session = watching()
    give(session, "advance", way=(13, 15))
    assert asked(session) == ("action", "birch")
    give(session, "advance", way=(12, 15))
    assert (asked(session), session.pending.side) == (("reaction", "ash"), "Red")
    assert session.pending.option("overwatch").refusal
    give(session, "attack Pistol", *MISS, target="birch")
    assert "pinned" in session.pending.option("advance").refusal
    give(session, "stand")
    # Each is on its third action: DEX 40 − 10 against AGI 60 − 10.
    give(session, "attack Pistol", 70, 50, FAIL, *AGAIN, target="birch")
    assert "100 against 100" in log(session)
    assert not session.game.sheets["ash"].turn.watching


def test_overwatch_needs_sight_and_holding_keeps_the_action():
    session = watching(terrain=[low_wall(8, 4, "wall")])
    give(session, "advance", way=(12, 15))
    assert asked(session) == ("action", "birch")
    session = watching()
    give(session, "advance", way=(12, 15))
    give(session, "hold")
    assert (session.game.sheets["ash"].turn.taken, asked(session)) == (1, ("action", "birch"))


def test_a_pin_does_not_cancel_overwatch_and_reactions_trigger_no_reactions():
    session = watching(blue(10, 15, AGI=60, **GUN))
    give(session, "attack Carbine", *MISS, target="ash")
    give(session, "hold")
    give(session, "overwatch")
    assert session.game.body("ash").prone
    give(session, "stand", *AGAIN)
    assert (session.game.round, session.game.sheets["birch"].turn.watching) == (2, True)


def test_triggers_wait_for_the_end_of_a_shared_step():
    figures = red(weapons=["Pistol"]), blue(14, 15), blue(25, 25, name="Cedar")
    session = encounter(*figures).start(dice=[9, 1, 1])
    give(session, "overwatch")
    give(session, "advance", way=(11, 15))
    give(session, "advance", way=(9, 15))
    give(session, "end")
    assert (asked(session), session.game.body("birch").x) == (("reaction", "ash"), pytest.approx(9))


def test_stun_and_being_downed_are_caps_and_their_penalties_add():
    game = encounter(red(AGI=80), blue(AGI=20)).game.copy()
    for figure, actions in (("ash", 2), ("birch", 1)):
        game.edit_sheet(figure, stunned=True, injury="downed")
        assert (allowance(game, game.sheets[figure]), score(game, figure, "DEX").value) == (actions, 10)


def test_a_stun_is_shaken_off_at_the_end_of_an_activation():
    session = encounter(red(), blue()).start(dice=[9, 1])
    session.game.edit_sheet("ash", stunned=True)
    give(session, "end", 30)
    assert not session.game.sheets["ash"].stunned


def hurt(session, figure, **damage):
    session.intervene(Answer("damage", damage), figure)


@pytest.mark.parametrize(("roll", "routs"), [(50, False), (51, True)])
def test_rout_tests_the_best_will_with_its_penalties(roll, routs):
    session = encounter(red(), blue(WIL=70), blue(20, 20, name="Cedar", WIL=60)).start(dice=[9, 5, 1])
    hurt(session, "birch", aggravating=8)
    assert session.game.sheets["birch"].marked == Damage(0, 8, 0)
    give(session, "end")
    give(session, "end")
    give(session, "end", roll, *((10,) if routs else (9, 5, 1)))
    assert (session.outcome and session.outcome.winners) == (("Red",) if routs else None)


def test_both_routing_is_a_draw_and_under_half_takes_no_test():
    session = encounter(red(), blue(), *(red(5, y, name=f"R{y}") for y in (5, 25))).start(dice=[9, 7, 5, 3])
    for figure in ("ash", "birch"):
        hurt(session, figure, aggravating=8)
    for dice in ((), (), (), (10, 9, 7, 5, 3)):
        give(session, "end", *dice)
    hurt(session, "r5", grievous=8)
    for dice in ((), (), (FAIL, FAIL, 10, 10, 10)):
        give(session, "end", *dice)
    assert session.outcome.winners == ()


def test_two_who_jump_to_one_spot_both_stay_down():
    towers = [block(2, 10, 8, 10, 3), block(11.6, 10, 8, 10, 3)]
    session = shared(red(9, 15, 3), blue(12.6, 15, 3), terrain=towers)
    for _ in range(2):
        give(session, "advance", way=Way((10.8, 15, 0), jump=True))
        give(session, "end")
    give(session, "jump", 10, 10, 10)
    give(session, "jump", 10, 10, 10, *AGAIN)
    game = session.game
    assert [(game.body(f).z, game.field.fits(f, game.body(f))) for f in ("ash", "birch")] == [(0, True)] * 2


def test_a_typed_rout_test_is_asked_for_in_the_end_phase():
    session = encounter(red(), blue()).start(dice=[9, 1])
    hurt(session, "birch", aggravating=8)
    session.use_real_dice("Blue", True)
    give(session, "end")
    give(session, "end")
    assert (session.pending.purpose, session.game.rules.status(session.game).phase) == ("against rout", "End phase")


def test_armour_that_is_worn_through_is_reported_once():
    session = shared(red(weapons=["Carbine"]), blue(armour={"head": 1}))
    give(session, "attack Carbine", target="birch")
    give(session, "end")
    give(session, "end", *HIT, *(10, 1) * 3, 9, 1)
    assert log(session).count("wears down to 0") == 1
