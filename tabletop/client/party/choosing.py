"""Starting a party, or picking one to open."""

from tabletop.client.dialogs import Dialog
from tabletop.client.file_dialog import FileDialog, when
from tabletop.client.party.screen import PartyScreen
from tabletop.client.recovery import LostList
from tabletop.client.widgets import Box, Ui
from tabletop.files.parties import Roster, load_party
from tabletop.paths import newest_first, user_folder
from tabletop.render.colours import MUTED
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.rules.core import GM, Party
lazy from tabletop.client.app import App


class PartiesDialog(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__("Parties", 560)
        self.app = app
        self.name = ""
        self.rulesets = sorted(map(find_ruleset, ruleset_names()), key=lambda rules: rules.title)
        self.rules = self.rulesets[0]
        self.files = newest_first("parties", "*.toml")
        self.lost = LostList(app, self, "party")

    def body(self, ui: Ui, box: Box) -> None:
        app = self.app
        ui.paragraph(
            box, "A party keeps its characters, injuries, kit and money from one fight to the next.", 13, MUTED
        )
        ui.heading(box, "Start a new one")
        self.rules = ui.segmented(box.row(36), "Ruleset", self.rules, [(r, r.title, r.blurb) for r in self.rulesets])
        row = box.row(34, 12)
        start = row.last(120)
        self.name = ui.text_field(row, "Party name", self.name, "The party's name", longest=60, focus=True)
        name = self.name.strip() or "New party"
        if ui.button(
            start, "New party", "plus", refusal="That name is taken." * (name == GM), kind="primary", submit=True
        ):
            self.close()
            app.push(PartyScreen(app, Roster(self.rules.name, Party(name))))
        self.lost.draw(ui, box)
        ui.heading(box, "Or open one")
        for index, row in ui.rows(box.row(32 * min(len(self.files), 7)), "parties", len(self.files), 32):
            changed, path = self.files[index]
            if ui.button(row, path.stem, "leader", note=when(changed), kind="flat"):
                roster = load_party(path)
                self.close()
                app.push(PartyScreen(app, roster, path))
        if ui.tool(box.row(32, 0), "Open a party file…", "folder"):
            self.close()
            app.show(FileDialog("Open a party", user_folder("parties"), [".toml"], app.open))
