"""Dies Irae: armoured squads, heroic actions, hordes, and a hidden slide into treachery."""

from pathlib import Path

from tabletop.rules.core import Ruleset, Scale
from tabletop.rules.dies_irae import camp, cover, gm, kit, loyalty, showing, tactics, turn
from tabletop.rules.dies_irae.armoury import Armoury, IraeProfile, ItemName
from tabletop.rules.dies_irae.settings import Settings
from tabletop.rules.dies_irae.sheet import Flow, Sheet


class DiesIrae(Ruleset[Sheet, Flow, Armoury, Settings]):
    name = "dies-irae"
    title = "Dies Irae"
    blurb = "Armoured squads against traitors and hordes, with heroic actions and a loyalty that only the GM knows."
    folder = Path(__file__).parent
    sheet_type, flow_type, armoury_type, settings_type = Sheet, Flow, Armoury, Settings
    profile_type = IraeProfile
    stored_item = ItemName
    stock_force = ("Marine", "Sergeant", "Heavy Gunner", "Apothecary", "Terminator")
    issued_keys = ("mission_gear", "events", "defects_at")

    issue = staticmethod(kit.issue)
    kit_fault = staticmethod(kit.kit_fault)
    recruit = staticmethod(kit.sheet_from)
    step = staticmethod(turn.step)
    aftermath = staticmethod(camp.aftermath)
    restage = staticmethod(camp.restage)
    camp = staticmethod(camp.camp)
    gm_options = staticmethod(gm.gm_options)
    going = staticmethod(cover.going)
    map_key = staticmethod(cover.map_key)
    threat = staticmethod(tactics.threat)
    conceal = staticmethod(loyalty.conceal)
    status = staticmethod(showing.status)
    sheet_view = staticmethod(showing.sheet_view)
    glance = staticmethod(showing.glance)
    overlay = staticmethod(showing.overlay)

    def scale(self, settings: Settings) -> Scale:
        return Scale("m", settings.metres_per_inch)

    def is_fit(self, sheet: Sheet) -> bool:
        return sheet.wounds_left > 0

    def tests(self, armoury: Armoury) -> tuple[str, ...]:
        return ("Strength",)


RULESET = DiesIrae()
