"""Cyborg Fever: lethal skirmishes with injuries by limb, augments and heat."""

from pathlib import Path

from tabletop.board import Going
from tabletop.board.layout import CM_PER_INCH
from tabletop.rules.core import Ruleset, Scale
from tabletop.rules.core.moving import going_of
from tabletop.rules.cyborg_fever import keywords, showing  # noqa: F401 - importing the keywords registers them
from tabletop.rules.cyborg_fever.armoury import Armoury, FeverProfile
from tabletop.rules.cyborg_fever.camp import camp_step
from tabletop.rules.cyborg_fever.checks import testable
from tabletop.rules.cyborg_fever.gm import gm_options
from tabletop.rules.cyborg_fever.names import StoredName
from tabletop.rules.cyborg_fever.outfitting import sheet_from
from tabletop.rules.cyborg_fever.recovery import aftermath, restage
from tabletop.rules.cyborg_fever.round import step
from tabletop.rules.cyborg_fever.secrets import conceal
from tabletop.rules.cyborg_fever.settings import Settings
from tabletop.rules.cyborg_fever.sheet import Fever, Flow, Sheet
from tabletop.rules.cyborg_fever.worth import threat


class CyborgFever(Ruleset[Sheet, Flow, Armoury, Settings]):
    name = "cyborg-fever"
    title = "Cyborg Fever"
    blurb = "Quick, deadly gunfights with no hit points: injuries by limb, augments that overheat, and vehicles."
    folder = Path(__file__).parent
    sheet_type, flow_type, armoury_type, settings_type = Sheet, Flow, Armoury, Settings
    profile_type = FeverProfile
    stored_item = StoredName
    stock_force = ("Enforcer", "Street Gunner", "Bruiser", "Marksman", "Razor")

    recruit = staticmethod(sheet_from)
    tests = staticmethod(testable)
    step = staticmethod(step)
    aftermath = staticmethod(aftermath)
    restage = staticmethod(restage)
    camp = staticmethod(camp_step)
    gm_options = staticmethod(gm_options)
    threat = staticmethod(threat)
    conceal = staticmethod(conceal)
    status = staticmethod(showing.status)
    sheet_view = staticmethod(showing.sheet_view)
    glance = staticmethod(showing.glance)
    map_key = staticmethod(showing.map_key)

    def scale(self, settings: Settings) -> Scale:
        return Scale("m", 1.0 if settings.scale == "inch" else CM_PER_INCH)

    def is_fit(self, sheet: Sheet) -> bool:
        return not (sheet.dead or sheet.unconscious)

    def going(self, game: Fever, figure: str) -> Going:
        return going_of(climbs=game.sheets[figure].hull is None, profile=game.tokens[figure].profile)


RULESET = CyborgFever()
