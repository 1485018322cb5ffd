import math

import pygame
import pytest

from tabletop.rules.core import Answer
from tests.client.play.player import Player, cadet, drill
from tests.playing import stage

GM_SIDE = ("Red", {"name": "Blue", "player": "gm"})
WALL = {"kind": "wall", "line": [[15, 0], [15, 29]]}
DOOR = {"id": "door", "kind": "door", "line": [[20, 10], [24, 10]]}


def with_window(session, *clicks, speed=0):
    p = Player(session, speed=speed)
    p.click("GM mode")
    p.has("Show everything") and p.click("Show everything")
    p.click("Players' window")
    for label in ("Open the window", *clicks):
        p.click(label)
    return p, p.play.players_window


def picture(p, tv):
    p.until(lambda: not tv.update(0.1))
    return bytes(tv.ui.surface.get_buffer()), tv.ui.said


@pytest.mark.parametrize("camera", ["Fixed", "Follow"])
def test_no_secret_changes_a_pixel_of_it(camera):
    films = []
    for secret in (0, 1):
        figures = (
            {"side": "Red", "profile": "Enforcer", "name": "Ash", "at": [5, 15]},
            {"side": "Blue", "profile": "Enforcer", "name": "Birch", "at": [10, 15], "changes": {"WS": 6 + secret}},
            {
                "side": "Blue",
                "profile": ("Bruiser", "Enforcer")[secret],
                "name": f"Lurker {secret}",
                "at": [25, 5 + secret],
            },
        )
        plan = {"sides": GM_SIDE, "secrets": True, "fog": True, "notes": f"Plot {secret}", "terrain": [WALL, DOOR]}
        session = stage("cyborg-fever", *figures, **plan).start(dice=[20, 10, 1, secret + 1])
        p, tv = with_window(session, camera, "Done")
        tv.set(log=True)
        tv.fit()
        lurker, film = f"lurker-{secret}", [picture(p, tv)]
        for option, subject, values in (
            ("note", "", {"text": f"Secret {secret}"}),
            ("roll", "", {"dice": "d6", "private": True}),
            ("move", "", {"figure": lurker, "to": (27, 20 + secret)}),
            ("stats", "birch", {"WS": 12 + secret}),
            ("door", "", {"door": "door", "state": ("open", "locked")[secret]}),
            ("add", "", {"profile": "Enforcer", "side": "Blue", "to": (20 + secret, 25)}),
            ("move", "", {"figure": "birch", "to": (10, 20)}),
        ):
            session.intervene(Answer(option, values), subject)
            p.frames(2)
            film.append(picture(p, tv))
        while session.pending.figure != lurker:
            session.answer("end turn")
        session.answer("move", way=(27, 20.5 - secret))
        p.frames(2)
        film.append(picture(p, tv))
        assert p.sees("Lurker") and p.sees("Plot") and "The GM moves Birch." in film[-1][1]
        assert film[-1][0] != film[0][0]
        films.append(film)
        p.app.pop()
    assert films[0] == films[1]


def test_it_plays_the_animation_and_says_whose_turn_it_is():
    p, tv = with_window(drill().start(1), "Done", speed=1)
    assert "Ash" in picture(p, tv)[1][:3]
    p.click("Turn")
    p.tap((9, 15))
    p.frames(10)
    assert 5 < tv.battlefield.animation.body("ash").x < 9
    assert "Birch" in picture(p, tv)[1][:3]


def test_closing_it_leaves_the_game_running_and_its_input_stays_its_own():
    p, tv = with_window(drill().start(1), "Done")
    before = tv.battlefield.camera.centre, p.view.camera.centre
    p.post(pygame.MOUSEMOTION, window=tv.window, pos=(600, 300), rel=(50, 0), buttons=(1, 0, 0))
    p.post(pygame.KEYDOWN, window=tv.window, key=pygame.K_g, mod=0, unicode="g")
    for _ in range(2):
        p.post(pygame.WINDOWCLOSE, window=tv.window)
        p.settle()
    assert tv.battlefield.camera.centre != before[0] and p.view.camera.centre == before[1] and p.play.bench.on
    assert p.app.running and p.screen is p.play and not tv.is_open
    p.app.back()
    assert tv.window is None and not p.app.listeners


def test_a_player_cannot_put_the_other_side_s_view_on_it():
    p = Player(drill(secrets=True).start(1))
    p.click("I am ready")
    p.click("Players' window")
    p.click("Shows")
    assert p.refusal("What Blue knows") and not p.refusal("What Red knows")


def test_true_scale_comes_from_the_diagonal_and_is_remembered():
    small = drill(cadet("Red", "Ash", 2, 2), cadet("Blue", "Birch", 4, 4), size=(6, 6))
    p, tv = with_window(small.start(1), "True scale")
    p.fill("Diagonal", "43")
    p.click("Show a ruler")
    assert "inches above, centimetres below" in picture(p, tv)[1]
    true = math.hypot(*pygame.display.get_desktop_sizes()[0]) / 43
    corner = tv.battlefield.camera.origin
    p.click("Show the log")
    p.post(pygame.MOUSEWHEEL, window=tv.window, x=0, y=3)
    p.click("Done")
    assert tv.battlefield.camera.scale == pytest.approx(true) and tv.battlefield.camera.origin == corner
    p.app.pop()
    p, tv = with_window(small.start(1), "More: Pixels to an inch")
    assert tv.battlefield.camera.scale == pytest.approx(true + 0.1)


def test_following_keeps_whoever_is_acting_in_view_and_a_fixed_camera_stays_put():
    far = drill(cadet("Red", "Ash", 5, 5), cadet("Blue", "Birch", 110, 70), size=(120, 80))
    p, tv = with_window(far.start(1), "Follow", "Done")
    camera = tv.battlefield.camera
    picture(p, tv)
    assert camera.shows((5, 5)) and not camera.shows((110, 70))
    p.session.answer("wait")
    picture(p, tv)
    assert camera.shows((110, 70)) and not camera.shows((5, 5))
    tv.set(camera="fixed")
    picture(p, tv)
    before = camera.centre
    p.session.answer("wait")
    picture(p, tv)
    assert camera.centre == before and camera.shows((5, 5)) and camera.shows((110, 70))
