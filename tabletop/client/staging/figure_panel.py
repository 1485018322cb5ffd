"""The selected figures: who they are, when they come on, and their stats and kit. With none selected, the cast."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from tabletop.client.file_dialog import ask_for_file
from tabletop.client.opening import PICTURES
from tabletop.client.play.marks import side_index
from tabletop.client.play.status import draw_token_icon
from tabletop.client.sheet import draw_sheet
from tabletop.client.staging import edits, figures
from tabletop.client.staging.forms import RecordForm, draw_problems
from tabletop.client.staging.sheet_dialog import SheetDialog
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.parties import Looks, house_entries
from tabletop.reading import FileError
from tabletop.render.colours import BAD, MUTED, TEXT, side_style
from tabletop.render.icons import FIGURE_ICONS
from tabletop.render.rulers import height_seen
from tabletop.rules.core import SheetView
from tabletop.rules.core.armoury import overlaid, read_profile
from tabletop.rules.core.profiles import Profile
from tabletop.words import counted, fold
lazy from tabletop.client.staging.screen import StagingScreen

ENTRANCES = (
    ("start", "At the start", "It is on the board from the first round."),
    ("round", "In a later round", "A reinforcement: it comes on here, or as near as it fits."),
    ("call", "When the GM says", "It waits in reserve until the GM brings it on."),
)


class FigurePanel:
    def __init__(self, screen: StagingScreen) -> None:
        self.screen, self.draft = screen, screen.draft
        self._tab = "Place"
        self._form = RecordForm()
        self._sheet: tuple[object, SheetView | None] = (None, None)

    def draw_cast(self, ui: Ui, box: Box) -> None:
        draft, game = self.draft, self.draft.game
        entries, faulty = draft.encounter.plan.figure, {problem.location for problem in draft.problems}
        for side in game.setup.by_name:
            theirs = [number for number, entry in enumerate(entries) if fold(entry.side) == fold(side)]
            head, style = box.row(26, 2), side_style(side_index(game, side))
            ui.label(head.last(80), counted(len(theirs), "figure"), 12, MUTED, align="right")
            ui.icon(head.first(16), style.emblem, style.colour, 16)
            ui.label(head, side, 14, style.light, bold=True)
            for number in theirs:
                row = box.row(32, 0)
                touch = ui.area(row, draft.name_of(number))
                if touch.clicked:
                    self.screen.select(number)
                if ui.shows(row):
                    ui.highlight(row, touch, False)
                    self._draw_member(ui, row.inset(4, 2), number, ("figure", number) in faulty)
            box.row(4)
        if not entries:
            ui.paragraph(box, "Nobody yet. Under Figures, pick a profile and click the board.", 13, MUTED)

    def _draw_member(self, ui: Ui, row: Box, number: int, faulty: bool) -> None:
        draft, entry = self.draft, self.draft.encounter.plan.figure[number]
        face = row.first(28, 8)
        if number in draft.figure_of:
            draw_token_icon(ui, face, draft.game, draft.figure_of[number])
        late = "" if entry.arrives is None else f"round {entry.arrives}" if entry.arrives else "reserve"
        if note := ", ".join(filter(None, ("has a fault" * faulty, "hidden" * entry.hidden, late, entry.owner))):
            ui.label(row.last(min(ui.measure(note, 12), 130)), note, 12, BAD if faulty else MUTED, align="right")
        ui.label(row, draft.name_of(number), colour=BAD if faulty else TEXT)

    def draw(self, ui: Ui, box: Box) -> None:
        draft, screen = self.draft, self.screen
        number, several = draft.selected[0], len(draft.selected) > 1
        entry, head = draft.encounter.plan.figure[number], box.row(36)
        closed = ui.tool(head, "Select nothing", "close", True, kind="flat", icon_only=True)
        if number in draft.figure_of:
            draw_token_icon(ui, head.first(36, 8), draft.game, draft.figure_of[number])
        if several:
            ui.label(head, counted(len(draft.selected), "figure"), 16, bold=True)
        elif (
            name := ui.text_field(head, "Figure's name", entry.name, draft.name_of(number), longest=60)
        ) != entry.name:
            figures.set_all(draft, "renaming", "name", name=name)
        pressed = None
        for action, place in zip(actions := screen.figure_actions(), box.row(30).split(len(actions), 4), strict=True):
            if ui.button(place, action.label, action.icon, key=action.key, icon_only=True):
                pressed = action.action
        draw_problems(ui, box, [*draft.problems_at("figure", n) for n in draft.selected][:3])
        self._tab = ui.tabs(box.row(), "Show", self._tab, ("Place", "Stats and kit", "Sheet"))
        with ui.scroll(box, self._tab) as rows:
            {"Place": self._draw_place, "Sheet": self._draw_sheet}.get(self._tab, self._draw_stats)(ui, rows, number)
        if pressed:
            pressed()
        draft.selected = () if closed else draft.selected

    def _draw_place(self, ui: Ui, box: Box, number: int) -> None:
        draft, entry = self.draft, self.draft.encounter.plan.figure[number]
        sides = list(draft.game.setup.by_name)
        side = next((name for name in sides if fold(name) == fold(entry.side)), entry.side)
        if (new := ui.dropdown(ui.labelled(box, "Side"), "Side", side, sides)) != side:
            figures.set_all(draft, "changing sides", side=new)
        owner = ui.text_field(ui.labelled(box, "Played by"), "Played by", entry.owner, "Anyone on its side", longest=60)
        if owner != entry.owner:
            figures.set_all(draft, "the owner", "owner", owner=owner)
        when = "start" if entry.arrives is None else "round" if entry.arrives else "call"
        if (new := ui.dropdown(ui.labelled(box, "Comes on"), "Comes on", when, ENTRANCES)) != when:
            figures.set_all(draft, "when it comes on", arrives={"start": None, "round": 2, "call": 0}[new])
        if entry.arrives:
            round = int(ui.number(ui.labelled(box, "In round"), "In round", entry.arrives, 1, 999))
            if round != entry.arrives:
                figures.set_all(draft, "when it comes on", "arrives", arrives=round)
        self._draw_stance(ui, box, number)
        switches = (
            ("hidden", "Hidden", "Unknown to other sides until it attacks, is harmed, or is seen in the open."),
            ("prone", "Lying down", ""),
            ("bot", "A bot plays it", "Whoever plays its side."),
        )
        for key, label, hint in switches:
            if ui.toggle(box.row(26, 2), label, getattr(entry, key), hint) != getattr(entry, key):
                figures.set_all(draft, f"“{label}”", None, **{key: not getattr(entry, key)})
        ui.heading(box, "Token")
        icon, picture = box.row().split(2)
        if ui.button(icon, "Icon", "soldier"):
            ui.menu((Entry(name.capitalize(), partial(self._set_icon, name), name) for name in FIGURE_ICONS), icon)
        if entry.picture and ui.tool(picture, "Remove the picture", "trash", True, icon_only=True):
            figures.set_all(draft, "the token picture", picture="")
        if ui.button(picture, "Picture…", "" if entry.picture else "picture", "Or drop one on the window."):
            ask_for_file(self.screen.app, "A token picture", "pictures", PICTURES, partial(figures.set_picture, draft))

    def _draw_stance(self, ui: Ui, box: Box, number: int) -> None:
        draft, bodies = self.draft, figures.selected_bodies(self.draft)
        if (body := bodies.get(number)) is None:
            return
        levels = draft.game.field.surfaces(body.x, body.y)
        if len(levels) > 1 and len(bodies) == 1:
            now = min(levels, key=lambda z: abs(z - body.z))
            camera = self.screen.stage.view.camera
            items = [(z, f"{height_seen(camera, z)} up" if z else "The ground") for z in reversed(levels)]
            if (z := ui.dropdown(ui.labelled(box, "Stands on"), "Stands on", now, items)) != now:
                figures.put(draft, "changing storey", {number: body.at(body.x, body.y, z)})
        facing = ui.number(ui.labelled(box, "Facing (°)"), "Facing", body.facing, -360, 720, 15, whole=False)
        if facing != body.facing:
            turned = {n: replace(one, facing=facing % 360) for n, one in bodies.items()}
            figures.put(draft, "turning", turned, ("turn", draft.selected))

    def _set_icon(self, icon: str) -> None:
        draft, entries = self.draft, {}
        for number in draft.selected:
            entry = edits.but(figures.standing_alone(draft, number), picture="")
            looks = edits.but(entry.looks or Looks(), icon=icon)
            entries[number] = (
                self._changed(entry, {"icon": icon}) if _by_profile(entry) else edits.but(entry, looks=looks)
            )
        draft.change("the icon", edits.with_figures(draft.encounter, entries))

    def _profile(self, name: str, changes: Mapping[str, Any]) -> Profile:
        """With these changes if they can be read, and otherwise without."""
        game = self.draft.game
        try:
            return read_profile(game.rules, game.setup.armoury, name, changes)[1]
        except FileError:
            return self._profile(name if changes else "", {}) if name or changes else game.rules.profile_type()

    def _changed(self, entry: FigureEntry, changes: Mapping[str, Any]) -> FigureEntry:
        """It lists only what differs from its profile."""
        stock = self._profile(entry.profile, {}).model_dump(mode="json", by_alias=True)
        return edits.but(entry, changes=house_entries(stock, overlaid(entry.changes, changes)))

    def _draw_stats(self, ui: Ui, box: Box, number: int) -> None:
        draft, game = self.draft, self.draft.game
        entries = draft.encounter.plan.figure
        entry, profiles = entries[number], list(game.armoury.profiles)
        profile = (
            next((name for name in profiles if fold(name) == fold(entry.profile)), "") if _by_profile(entry) else ""
        )
        hint = "Picking one starts again from that profile."
        new = ui.dropdown(ui.labelled(box, "Profile"), "Profile", profile, profiles, "Its own sheet", hint)
        if new != profile or (entry.changes and ui.button(box.row(28), "Back to the profile's own", "undo")):
            whole: dict[str, Any] = {"sheet": None, "looks": None, "member": "", "out": "", "state": ""}
            figures.set_all(draft, "the profile", profile=new or entry.profile, changes={}, **whole)
            return
        if len(draft.selected) == 1 and number in draft.figure_of:
            hint = "Everything that the GM can do to a sheet in play: skills, injuries, ammunition and the rest."
            if ui.button(box.row(), "Edit the whole sheet…", "edit", hint):
                self.screen.app.show(SheetDialog(self.screen, number))
        if not _by_profile(entry):
            ui.paragraph(box, "This figure has a sheet of its own, and no longer follows a profile.", 12, MUTED)
            return
        if len(draft.selected) > 1:
            ui.paragraph(box, f"As {draft.name_of(number)} has them. A change goes to all those selected.", 12, MUTED)
        self._form.load((game, number), lambda: self._profile(entry.profile, entry.changes), game.setup.armoury, "icon")
        self._form.put_last(Profile.model_fields)
        if changes := self._form.draw(ui, box):
            changed = {n: self._changed(entries[n], changes) for n in draft.selected if _by_profile(entries[n])}
            draft.change("stats and kit", edits.with_figures(draft.encounter, changed), (draft.selected, *changes))
            self._form.made_for = (draft.game, number)

    def _draw_sheet(self, ui: Ui, box: Box, number: int) -> None:
        game = self.draft.game
        if self._sheet[0] != (game, number):
            figure = self.draft.figure_of.get(number)
            self._sheet = ((game, number), game.rules.sheet_view(game, figure) if figure else None)
        if sheet := self._sheet[1]:
            draw_sheet(ui, box, sheet)


def _by_profile(entry: FigureEntry) -> bool:
    return entry.sheet is None and not entry.member
