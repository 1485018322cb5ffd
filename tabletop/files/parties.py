"""A party: figures that carry their injuries and kit from one encounter into the next."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tabletop.board import Board, Figure
from tabletop.board.figure import BaseShape
from tabletop.files.armouries import checked_armoury, ruleset_meant, sound_armoury
from tabletop.files.bounds import LARGEST_NUMBER, MOST_ITEMS, Name, Words, check_bounds
from tabletop.files.gathering import Gathering, StandIns, Table, all_of
from tabletop.files.records import dump
from tabletop.files.toml_text import rewritten, typed_text, write_toml
from tabletop.game.battlefield import Surveyor
from tabletop.game.dice import DiceSource, SeededDice
from tabletop.game.session import Session
from tabletop.reading import Loose, Source, Strict, check_format, parse_toml, read_toml, validate
from tabletop.rules import find_ruleset
from tabletop.rules.core import AnyGame, AnyRuleset, Game, Party, Setup, Side, Token
from tabletop.rules.core.armoury import stock_armoury
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.words import fold

FORMAT = 1
_USUAL = Figure(0, 0)


class Looks(Strict):
    """A figure's token, where no profile gives it."""

    icon: Words = "soldier"
    base: float = Field(_USUAL.base, gt=0, le=100)
    length: float = Field(0, ge=0, le=100)
    shape: Annotated[BaseShape, Loose] = "round"
    height: float = Field(_USUAL.height, gt=0, le=100)

    def body(self) -> Figure:
        return Figure(0, 0, 0, self.base, self.height, self.shape, self.length)


class _Member(Looks):
    name: Name
    owner: Words = ""
    profile: Words = ""
    sheet: dict[str, Any]


class _PartyFile(Strict):
    format: int = FORMAT
    party_of: str
    name: Name
    money: int = Field(0, ge=0, le=LARGEST_NUMBER)
    store: tuple[str, ...] = Field((), max_length=MOST_ITEMS)
    settings: dict[str, Any] = Field(default_factory=dict)
    house: dict[str, Any] = Field(default_factory=dict)
    member: tuple[_Member, ...] = Field((), max_length=MOST_FIGURES)


_STAND_INS: StandIns = {(): {"party_of": "", "name": "party"}, ("member",): {"name": "member {}", "sheet": {}}}


@dataclass(frozen=True)
class Roster:
    """What a party file holds."""

    ruleset: str
    party: Party
    members: tuple[tuple[Token, Any], ...] = ()  # each with its sheet
    house: dict[str, Any] = field(default_factory=dict)  # the GM's own armoury entries, so that it opens anywhere
    settings: dict[str, Any] = field(default_factory=dict)

    def camp(self, dice: DiceSource | None = None) -> Session:
        """The party between encounters, to build characters, shop and recover. `roster_of` reads it back."""
        rules, side = find_ruleset(self.ruleset), self.party.name
        armoury = checked_armoury(rules, self.house, side)
        setup = Setup(rules.name, side, Board("Camp", (24, 24)), (Side(side),), armoury, self.settings, camp=True)
        game = Game(rules, setup, Surveyor(setup.board))
        game.set_party(side, self.party)
        for token, sheet in self.members:
            fresh = Token(game.fresh_id(token.name), token.name, side, token.body, token.icon, "", token.profile,
                          token.owner, "reserve")  # fmt: skip
            game.enlist(fresh, sheet)
        return Session(game, dice or SeededDice(secrets.randbits(32)))


def house_entries(stock: dict[str, Any], armoury: dict[str, Any]) -> dict[str, Any]:
    """What an armoury holds that the ruleset's own doesn't."""
    changed = {key: value for key, value in armoury.items() if stock.get(key) != value}
    return {
        key: house_entries(stock[key], value) if isinstance(stock.get(key), dict) and isinstance(value, dict) else value
        for key, value in changed.items()
    }


def roster_of(game: AnyGame, side: str) -> Roster:
    """A side as its party file should now have it. In camp, a member who is gone has left the party."""
    tokens = [t for t in game.tokens.values() if t.side == side and not (game.setup.camp and t.presence == "gone")]
    for place, token in enumerate(tokens):
        if token.party_name and all(fold(other.name) != fold(token.party_name) for other in tokens):
            tokens[place] = replace(token, name=token.party_name, party_name="")
    members = tuple((token, game.sheets[token.id]) for token in tokens)
    house = house_entries(stock_armoury(game.rules), game.setup.armoury)
    return Roster(game.rules.name, game.parties.get(side, Party(side)), members, house, game.setup.settings)


def read_sheet(rules: AnyRuleset, found: Gathering, armoury: Table) -> tuple[Any, list[str]]:
    """The whole sheet that a gathering holds, and the ids of the other figures that it names."""
    named = set[tuple[str, str]]()

    def read(table: Table) -> Any:
        check_bounds(table, found.source, found.place)
        return validate(rules.sheet_type, table, found.source, {"armoury": armoury, "references": named}, found.place)

    return found.read_whole(read), sorted(name for noun, name in named if noun == "figure")


def party_from_table(data: dict[str, Any], source: Source, place: str = "") -> Roster:
    """`place` is where the party lies in a larger file."""
    check_format(data, FORMAT, source)
    found = Gathering(data, source, place)
    file, rules = found.table(_PartyFile, _STAND_INS), ruleset_meant(found, "party_of")
    first: dict[str, int] = {}
    for number, member in enumerate(file.member):
        with found.at("member", number, "name"):
            if first.setdefault(fold(member.name), number) != number:
                raise ValueError(f"another member has the name {member.name!r}")
    if rules is None:
        raise all_of(source, found.faults)
    with found.at("settings"):
        rules.read_settings(file.settings, str(source))
    house = Gathering(file.house, source)
    armoury = sound_armoury(rules, house)
    with found.at("house"):
        house.finish()
    members: list[tuple[Token, Any]] = []
    profiles = {fold(name): name for name in armoury["profiles"]}
    for number, member in enumerate(file.member):
        if found.full:
            break
        with found.at("member", number, "sheet"):
            where = found.places.name("member", number, "sheet")
            sheet, named = read_sheet(rules, Gathering(member.sheet, source, where, house.lost_names), armoury)
            if named:
                raise ValueError(f"it names another figure, {named[0]!r}, which a party's sheets can't")
            profile = profiles.get(fold(member.profile), member.profile)  # terrain may exempt it by name
            members.append((Token("", member.name, "", member.body(), member.icon, "", profile, member.owner), sheet))
    with found.at():
        kind = dict[str, tuple[rules.stored_item, ...]]  # type: ignore[name-defined]
        stored = Gathering({"store": file.store}, source, lost_names=house.lost_names)
        store = stored.read_whole(lambda table: validate(kind, table, source, {"armoury": armoury}))["store"]
    found.finish()
    return Roster(rules.name, Party(file.name, file.money, store), tuple(members), file.house, file.settings)


def load_party(path: Source) -> Roster:
    return party_from_table(read_toml(path), path)


def looks_of(token: Token) -> dict[str, Any]:
    body = token.body
    looks = Looks(icon=token.icon, base=body.base, length=body.length, shape=body.shape, height=body.height)
    return looks.model_dump(exclude_defaults=True)


def party_to_table(roster: Roster) -> dict[str, Any]:
    members = [
        {"name": token.name, "owner": token.owner, "profile": token.profile, **looks_of(token)}
        | {"sheet": dump(sheet, exclude_none=True)}
        for token, sheet in roster.members
    ]
    party = roster.party
    table = {"party_of": roster.ruleset, "name": party.name, "money": party.money, "store": list(party.store)}
    extras = {"settings": roster.settings, "house": roster.house, "member": members}
    return {"format": FORMAT} | table | {key: value for key, value in extras.items() if value}


def save_party(roster: Roster, path: Source) -> None:
    """A party already there keeps its comments."""

    def meaning(text: str) -> dict[str, Any]:
        return party_to_table(party_from_table(parse_toml(text, path), path))

    typed = typed_text(Path(path))
    text = rewritten(typed if "#" in typed else "", party_to_table(roster), {"member"}, meaning)
    meaning(text)  # what could not be read back must not replace what could
    write_toml(Path(path), text)
