"""Adding figures: from a profile, a party file or the character builder."""

from tabletop.client.file_dialog import ask_for_file
from tabletop.client.play.marks import face_of, side_index
from tabletop.client.play.status import draw_figure
from tabletop.client.staging import figures
from tabletop.client.staging.stage import Placing
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.parties import Roster
from tabletop.reading import FileError
from tabletop.render.colours import BAD, MUTED, side_style
from tabletop.render.tokens import TokenLook, token_image
from tabletop.rules.core import AnyGame, Party, Refused, SheetView, Token
from tabletop.rules.core.armoury import recruit
from tabletop.words import fold
lazy from tabletop.client.party import PartyScreen
lazy from tabletop.client.staging.screen import StagingScreen

MOST_COPIES = 50
SAMPLE = "\0sample"  # an id that no figure has


class RecruitPanel:
    def __init__(self, screen: StagingScreen) -> None:
        self.screen, self.draft = screen, screen.draft
        self.profile = ""
        self.copies = 1
        self._side = 0
        self._search = ""
        self._sample: tuple[object, AnyGame | str, SheetView | None] = (None, "", None)

    @property
    def side(self) -> str:
        sides = self.draft.encounter.plan.side
        return sides[min(self._side, len(sides) - 1)].name

    def sample(self) -> tuple[AnyGame | str, SheetView | None]:
        """A game that has one of the chosen profile in it, with its sheet; or why none can be made."""
        key = (self.draft.game, self.profile, self.side)
        if key != self._sample[0]:
            game = self.draft.game.copy()
            try:
                new = recruit(game, self.profile)
            except FileError as error:
                self._sample = (key, f"{self.profile}: {error.faults[0].cause}", None)
            else:
                token = Token(SAMPLE, new.profile, self.side, new.body, new.icon, "", new.profile, presence="reserve")
                game.enlist(token, new.sheet)
                self._sample = (key, game, game.rules.sheet_view(game, SAMPLE))
        return self._sample[1:]

    def _placing(self) -> Placing:
        game, _ = self.sample()
        if isinstance(game, str):
            raise Refused(game)
        entry = FigureEntry(side=self.side, name=self.profile[:190], profile=self.profile)
        return Placing(entry, self.copies, game.body(SAMPLE), face_of(game, SAMPLE))

    def draw(self, ui: Ui, box: Box) -> None:
        stage, game = self.screen.stage, self.draft.game
        if self.profile not in game.armoury.profiles:
            self.profile = ""
        before = (self.side, self.copies)
        self._draw_sides(ui, box)
        self._draw_foot(ui, box)
        self._search = ui.text_field(box.row(), "Find a profile", self._search, "Find a profile", longest=40)
        clicked = self._draw_profiles(ui, box)
        if clicked:
            self.profile, self.draft.selected = clicked, ()
        if self.profile and (clicked or (isinstance(stage.tool, Placing) and before != (self.side, self.copies))):
            stage.tool = None
            stage.tool = self._placing()

    def _draw_sides(self, ui: Ui, box: Box) -> None:
        game = self.draft.game
        names = list(game.setup.by_name)
        if len(names) > 4:
            self._side = ui.dropdown(box.row(), "For side", names.index(self.side), list(enumerate(names)))
            return
        for index, place in enumerate(box.row().split(len(names), 4)):
            style = side_style(side_index(game, names[index]))
            if ui.button(place, names[index], hint="Add figures to this side.", selected=names[index] == self.side):
                self._side = index
            ui.fill(place.inset(6, 2).foot(3), style.colour, 1)

    def _draw_profiles(self, ui: Ui, box: Box) -> str:
        game, clicked, wanted = self.draft.game, "", fold(self._search)
        profiles = [(name, p) for name, p in game.armoury.profiles.items() if wanted in fold(f"{name} {p.note}")]
        own = {fold(name) for name in self.draft.encounter.house.get("profiles", ())}
        profiles.sort(key=lambda pair: fold(pair[0]) not in own)
        ui.fill(box, WELL, 6)
        if not profiles:
            ui.paragraph(box.inset(10), "No profile has those words.", 13, MUTED)
        for index, row in ui.rows(box.inset(3), f"profiles {game.rules.name}", len(profiles), 40):
            name, profile = profiles[index]
            touch = ui.area(row, name, profile.note)
            clicked = name if touch.clicked else clicked
            ui.highlight(row, touch, name == self.profile and isinstance(self.screen.stage.tool, Placing))
            row = row.inset(5, 3)
            face = row.first(32, 8)
            image = token_image(TokenLook(side=side_index(game, self.side), icon=profile.icon), face.w)
            ui.surface.blit(image, image.get_rect(center=face.center))
            ui.label(row.row(18, 0) if profile.note else row, name, bold=True)
            if profile.note:
                ui.label(row, profile.note, 11.5, MUTED)
        return clicked

    def _draw_foot(self, ui: Ui, box: Box) -> None:
        screen = self.screen
        party, builder = box.foot().split(2)
        if ui.button(party, "Add a party…", "leader", f"Copies of a party file's members join {self.side}."):
            ask_for_file(screen.app, f"A party for {self.side}", "parties", [".toml"], screen.use_party)
        if ui.button(builder, "Build one…", "edit", "Make characters step by step, as the rulebook has it."):
            self._build()
        row = box.foot()
        ui.label(row.first(44), "Copies", 13, MUTED)
        self.copies = int(ui.number(row.first(108), "Copies", self.copies, 1, MOST_COPIES, live=True))
        zoned = any(fold(zone.side) == fold(self.side) for zone in self.draft.encounter.board.zones)
        hint = "Or click the board, to place them where you like."
        if ui.button(
            row,
            "Add to zone" if zoned else "Add at its end",
            "plus",
            hint,
            "" if self.profile else "Pick a profile first.",
        ):
            figures.add(self.draft, self._placing().entry, self.copies)

    def _build(self) -> None:
        encounter, app = self.draft.encounter, self.screen.app
        roster = Roster(encounter.rules.name, Party(self.side), (), encounter.house, encounter.plan.settings)
        app.push(PartyScreen(app, roster, done=self.screen.add_party))

    def draw_sample(self, ui: Ui, box: Box) -> None:
        game, sheet = self.sample()
        if isinstance(game, str) or sheet is None:
            ui.paragraph(box, str(game), 13, BAD)
            return
        draw_figure(ui, box, game, SAMPLE, sheet)
        if note := game.armoury.profiles[self.profile].note:
            ui.paragraph(box, note, 12, MUTED)
