from tests.soak.__main__ import main


def test_a_short_soak_passes(capsys):
    assert main(["--games", "1", "--events", "10", "--files", "0", "--seed", "4"]) == 0
    assert "dies-irae 1, menu 10" in capsys.readouterr().out


def test_a_wreck_leaves_room_for_a_vehicle_that_was_pressed_against_it():
    assert main(["--only", "cyborg-fever", "--seed", "50075", "--games", "1"]) == 0
