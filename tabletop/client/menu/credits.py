"""Whose work the game stands on."""

from tabletop.client.dialogs import Dialog
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import MUTED
from tabletop.rules import find_ruleset, ruleset_names


class Credits(Dialog):
    def __init__(self) -> None:
        super().__init__("Credits", 560)
        self.rulesets = [find_ruleset(name) for name in ruleset_names()]

    def body(self, ui: Ui, box: Box) -> None:
        ui.heading(box, "The rulebooks")
        for rules in self.rulesets:
            ui.paragraph(box, rules.title, bold=True, gap=0)
            ui.paragraph(box, rules.blurb, 13, MUTED)
        ui.paragraph(
            box,
            "Each rulebook is its own author's unofficial homebrew. Tabletop plays their rules, and is endorsed "
            "neither by them nor by the owners of the settings that they draw on.",
        )
        ui.heading(box, "House content")
        ui.paragraph(
            box,
            "Where a rulebook lacks a table, a profile or a ruling, we have supplied one. Those are marked "
            "“house” wherever they appear, and are not the authors' work.",
        )
        ui.heading(box, "The program")
        ui.paragraph(
            box,
            "Tabletop is free software under the MIT licence. It is built on pygame-ce, Shapely and Pymunk, and its "
            "text is set in Noto Sans.",
        )
        self.buttons(ui, box, [("OK", None)])
