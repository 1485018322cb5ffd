"""The order entry by itself, on choices of every shape."""

import pytest

from tabletop.client.play.aim_drawing import draw_over, draw_under
from tabletop.client.play.battlefield import BattlefieldView
from tabletop.client.play.order_panel import OrderPanel
from tabletop.client.play.orders import OrderEntry
from tabletop.client.screen import Screen
from tabletop.rules.core import Answer, Choice, FigureField, Flag, Option, PointField, Preview, Text, Trace
from tests.client.driving import Driver
from tests.client.play.player import drill

BIRCH = FigureField("target", "Target", ("birch",))


class Bench(Screen):
    def __init__(self, app, options):
        super().__init__(app)
        game, self.answers = drill().start(1).game, []
        self.view = BattlefieldView()
        self.view.show(game)
        self.orders = OrderEntry(self.view)
        self.panel = OrderPanel(self.orders)
        choice = Choice("test", "Choose.", "Red", "ash", (*options, Option("pass", "Pass")), Answer("pass"))
        self.orders.offer(game, choice, self.answers.append)

    def draw(self, ui):
        window = ui.window
        side = window.first(260)
        self.view.track(ui)
        self.orders.update()
        self.view.draw(ui.surface, window, ui.scale, lambda: draw_under(ui.surface, self.orders))
        draw_over(ui.surface, self.orders)
        ui.panel(side)
        self.panel.draw(ui, side)

    def event(self, event):
        self.orders.event(event)


def bench(*options):
    d = Driver()
    screen = d.show(Bench(d.app, options))
    return d, screen, lambda *point: d.click_at(screen.view.camera.to_screen(point))


def test_a_form_then_each_board_field_in_order():
    d, screen, tap = bench(Option("throw", "Throw", (BIRCH, Flag("hard", "Hard"), PointField("to", "Towards"))))
    d.click("Throw")
    d.click("Hard")
    tap(10, 10)  # no figure is there
    tap(25, 15)
    assert not screen.answers
    tap(20, 10)
    [answer] = screen.answers
    assert answer.flag("hard") and answer.text("target") == "birch"
    assert answer.point("to") == pytest.approx((20, 10, 0), abs=0.1)


def test_a_form_alone_is_confirmed_once_it_is_valid():
    d, screen, _ = bench(Option("name", "Name it", (Text("name", "Name", required=True),)))
    d.click("Name it")
    assert d.refusal("Confirm") == "Name: type something."
    d.fill("Name", "Spot")
    d.click("Confirm")
    assert screen.answers == [Answer("name", {"name": "Spot"})]


def test_a_warning_asks_first():
    d, screen, tap = bench(Option("fire", "Fire", (BIRCH,), preview=lambda g, a: Preview(warning="Risky."), quick=True))
    tap(25, 15)
    assert d.sees("Risky.") and not screen.answers
    d.click("Cancel")
    tap(25, 15)
    d.click("Fire anyway")
    assert screen.answers == [Answer("fire", {"target": "birch"})]


def test_a_long_name_gives_way_on_the_button_that_overrides_a_warning():
    risky = Preview(warning="Risky.")
    d, screen, tap = bench(Option("fire", "Detonate the large satchel charge", (BIRCH,), preview=lambda g, a: risky))
    d.click("Detonate the large satchel charge")
    tap(25, 15)
    d.click("Do it anyway")
    assert screen.answers == [Answer("fire", {"target": "birch"})]


def test_a_figure_means_the_first_quick_option_that_allows_it():
    _, screen, tap = bench(
        Option("stab", "Stab", (BIRCH,), check=lambda g, a: "Too far.", quick=True),
        Option("fire", "Fire", (BIRCH,), quick=True),
    )
    tap(25, 15)
    assert [answer.option for answer in screen.answers] == ["fire"]


def test_a_button_shows_its_preview_when_pointed_at():
    preview = Preview(traces=(Trace(((25, 15, 0), (28, 15, 0))),))
    d, screen, _ = bench(Option("push", "Push", preview=lambda g, a: preview))
    d.hover("Push")
    assert screen.orders.aim.preview is preview
    d.hover("Pass")
    assert not screen.orders.aim.preview.traces


def test_many_options_fold_by_group():
    d, screen, _ = bench(*(Option(f"o{n}", f"Item {n}", group="Kit") for n in range(12)))
    assert d.has("Pass") and not d.has("Item 3")
    d.click("Kit")
    d.click("Item 3")
    assert screen.answers == [Answer("o3")]
