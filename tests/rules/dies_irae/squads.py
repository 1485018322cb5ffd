"""Small Dies Irae games with given dice. Places are in metres."""

from tabletop.client.play.aim import judge
from tabletop.game.log import Log
from tabletop.game.views import view
from tabletop.rules.core import Answer
from tests.playing import stage

METRES = 5  # to an inch


def spot(*metres):
    return tuple(length / METRES for length in (*metres, 0)[:3])


def model(side, name, x, y, *items, z=None, entry=None, **changes):
    """Initiative 3, Attack 2, Defence 6, 4 Wounds and 2 Heroic Points, on a base 2 m across."""
    changes = {"wargear": [], "mission_gear": list(items), "base": 0.4, **changes}
    at = spot(x, y)[:2] if z is None else spot(x, y, z)
    return {"side": side, "name": name, "profile": "Marine", "at": list(at), "changes": changes, **(entry or {})}


def red(*items, name="A", at=(5, 5), **changes):
    return model("Red", name, *at, *items, **changes)


def blue(*items, name="X", at=(35, 5), **changes):
    return model("Blue", name, *at, *items, **changes)


def mob(*items, members=10, **changes):
    return blue(*items, **{"members": members, "wounds": 1, "defence": 3, "attack": 5, "initiative": 2} | changes)


def piece(kind, x, y, width, depth, **more):
    return {"kind": kind, "rect": [length / METRES for length in (x, y, width, depth)], **more}


class Fight:
    def __init__(self, *figures, terrain=(), dice=(), **plan):
        self.session = stage("dies-irae", *figures, terrain=terrain, size=(50, 20), **plan).start(dice=dice)
        self.game = self.session.game

    def __getitem__(self, figure):
        return self.game.sheets[figure]

    @property
    def choice(self):
        return self.session.pending

    def do(self, option, *dice, **values):
        """The dice must be used up exactly, by this answer and any strike-backs that it draws."""
        self.session.dice.faces += dice
        self.session.answer(option, **values)
        while self.choice and self.choice.purpose == "strike back":
            self.session.answer(self.choice.default)
        assert not self.session.dice.left
        return self

    def gm(self, subject, option, *dice, **values):
        self.session.dice.faces += dice
        self.session.intervene(Answer(option, values), subject)
        assert not self.session.dice.left
        return self

    def turn_of(self, figure):
        """Ends turns until this model is to act."""
        while self.choice.figure != figure:
            pick = next((o for o in self.choice.options if o.id == "pick" and not o.refusal), None)
            if pick and figure in pick.fields[0].among:
                return self.do("pick", figure=figure)
            self.do("end turn")
        return self

    def in_cover(self, figure):
        """It takes cover in its own turn, and then it is A's turn again."""
        return self.turn_of(figure).do("cover").turn_of("a")

    def preview(self, option, **values):
        return judge(view(self.game, self.choice.side), self.choice.option(option), Answer(option, values), False)[2]

    def refusal(self, option):
        return self.choice.option(option).refusal

    def wounds(self, *figures):
        left = tuple(self[figure].wounds_left for figure in figures)
        return left if len(left) > 1 else left[0]

    def facts(self, figure, side="GM"):
        """Its sheet, as that side reads it."""
        sheet = self.game.rules.sheet_view(view(self.game, side), figure)
        return {fact.label: fact.value for section in sheet.sections for fact in getattr(section, "facts", ())}

    def where(self, figure):
        return tuple(round(length * METRES, 1) for length in self.game.body(figure).position)

    def log(self, side="GM"):
        return Log(self.session, side).text()
