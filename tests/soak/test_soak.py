from tests.soak.__main__ import main


def test_a_short_soak_passes(capsys):
    assert main(["--games", "1", "--events", "10", "--files", "0", "--seed", "4"]) == 0
    assert "dies-irae 1, menu 10" in capsys.readouterr().out
