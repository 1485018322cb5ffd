"""Small screens, rulesets and files for the window's tests."""

from dataclasses import replace

import tomlkit

from tabletop.board import Figure
from tabletop.client.screen import Screen
from tabletop.paths import user_folder
from tabletop.rules import add_ruleset
from tabletop.rules.core import Answer, Choice, Fact, Option, Preview, Token, decide
from tabletop.rules.core.fields import FigureField, Number, Text
from tests.client.driving import Driver
from tests.drill import Drill, Sheet


class Bench(Screen):
    """Draws whatever a test gives it, and notes the events that reach the board."""

    def __init__(self, app, paint):
        super().__init__(app)
        self.paint, self.events = paint, []

    def draw(self, ui):
        self.paint(ui, ui.window.inset(20).first(360))

    def event(self, event):
        self.events.append(event)


def bench(paint, **options):
    driver = Driver(**options)
    driver.show(Bench(driver.app, paint))
    return driver


class Barracks(Drill):
    """The drill, with a builder and wages in its camp."""

    name, title = "barracks", "Barracks"

    def camp(self, game, side):
        def enlist(game, answer):
            name = answer.text("name")
            token = Token(game.fresh_id(name), name, side, Figure(0, 0), profile="Cadet", presence="reserve")
            game.enlist(token, Sheet(answer.whole("lives"), 4))
            game.say(f"{name} joins.")

        def pay(game, answer):
            game.set_party(side, replace(game.parties[side], money=game.parties[side].money + 5))

        def cost(game, answer):
            return Preview((Fact("Points spent", f"{answer.whole('lives') * 11}"),))

        def hurt(game, answer):
            game.edit_sheet(answer.text("who"), lives=0)

        fields = (Text("name", "Name", required=True), Number("lives", "Lives", 1, 3, 1))
        who = FigureField("who", "Who", tuple(game.tokens))
        options = (
            Option("enlist", "Enlist", fields, enlist, preview=cost, group="People"),
            Option("pay", "Draw pay", rule=pay, group="Money"),
            Option("hurt", "Injure", (who,), hurt, refusal="" if game.tokens else "Nobody is here.", group="People"),
        )
        yield from decide(game, Choice("camp", "In camp", side, "", options, Answer("pay")))


add_ruleset(Barracks())


def own_encounter(name="Parade", ruleset="barracks", **plan):
    """An encounter in the user's folder."""
    figures = [("Ann", "Red", 5), ("Bob", "Blue", 13)]
    table = {
        "ruleset": ruleset,
        "name": name,
        "blurb": "Two cadets.",
        "map": {"format": 1, "name": "Yard", "size": [30, 20]},
        "side": [{"name": "Red"}, {"name": "Blue"}],
        "figure": [{"name": n, "side": side, "profile": "Cadet", "at": [x, 10]} for n, side, x in figures],
    }
    path = user_folder("encounters") / f"{name}.toml"
    path.write_text(tomlkit.dumps(table | plan), encoding="utf-8")
    return path
