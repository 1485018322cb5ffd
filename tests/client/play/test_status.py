from tabletop.client.play.status import draw_turn_order, progress_of
from tests.client.stages import bench
from tests.rules.cyborg_fever.arena import encounter, vehicle


def test_a_passenger_stays_in_the_turn_order_and_the_count():
    ride = vehicle(seats=1) | {"side": "Red", "at": (5, 11.63)}
    session = encounter({}, ride, {}).start(dice=[20, 1, 2])
    session.answer("board")
    assert progress_of(session.game, "Red") == "2 fighting"
    assert bench(lambda ui, box: draw_turn_order(ui, box.row(40), session.game)).has("Look at a")
