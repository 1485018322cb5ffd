"""Rising From the Ashes: percentile contests, initiative steps that may be shared, overwatch and long falls."""

from pathlib import Path

from tabletop.board import Going
from tabletop.rules.ashes import camp, campaign, showing
from tabletop.rules.ashes.armoury import STATS, Armoury, AshesProfile
from tabletop.rules.ashes.building import sheet_from
from tabletop.rules.ashes.gm import gm_options
from tabletop.rules.ashes.round import step
from tabletop.rules.ashes.settings import Settings
from tabletop.rules.ashes.sheet import Ashes, Flow, Sheet, Turn
from tabletop.rules.ashes.together import conceal_flow
from tabletop.rules.ashes.worth import threat
from tabletop.rules.core import Ruleset, Scale
from tabletop.rules.core.moving import going_of


class RisingFromTheAshes(Ruleset[Sheet, Flow, Armoury, Settings]):
    name = "ashes"
    title = "Rising From the Ashes"
    blurb = "Percentile firefights: shots pin, guns jam, fighters on one step act at once, and ledges kill."
    folder = Path(__file__).parent
    sheet_type, flow_type, armoury_type, settings_type = Sheet, Flow, Armoury, Settings
    profile_type = AshesProfile
    stock_force = ("Trooper", "Gunner", "Veteran", "Marksman", "Champion")

    recruit = staticmethod(sheet_from)
    step = staticmethod(step)
    aftermath = staticmethod(campaign.aftermath)
    camp = staticmethod(camp.camp)
    is_fit = staticmethod(campaign.is_fit)
    gm_options = staticmethod(gm_options)
    threat = staticmethod(threat)
    conceal_flow = staticmethod(conceal_flow)
    status = staticmethod(showing.status)
    sheet_view = staticmethod(showing.sheet_view)
    glance = staticmethod(showing.glance)
    overlay = staticmethod(showing.overlay)
    map_key = staticmethod(showing.map_key)

    def scale(self, settings: Settings) -> Scale:
        return Scale("ranges", 1 / settings.range_inches, "range")

    def restage(self, game: Ashes) -> None:
        for figure in game.tokens:
            game.edit_sheet(figure, turn=Turn())

    def tests(self, armoury: Armoury) -> tuple[str, ...]:
        return STATS

    def going(self, game: Ashes, figure: str) -> Going:
        # Rough ground costs a test, and no extra movement.
        return going_of(rough=1.0, profile=game.tokens[figure].profile)


RULESET = RisingFromTheAshes()
