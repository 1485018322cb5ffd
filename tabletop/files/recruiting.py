"""A figure's sheet and token, from the profile, the party member or the whole sheet that its entry gives."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tabletop.files.bounds import check_bounds
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.gathering import Gathering, Table
from tabletop.files.parties import Looks, Roster, read_sheet
from tabletop.reading import match
from tabletop.rules.core import AnyGame, Token
from tabletop.rules.core.armoury import read_profile, recruit
from tabletop.rules.core.profiles import Profile, Recruit
from tabletop.words import fold


class Recruiter:
    """Its faults are ValueErrors, or FileErrors within an entry's `changes` or `sheet`."""

    def __init__(
        self, game: AnyGame, entries: Sequence[FigureEntry], source: str, lost_names: set[str], made: dict[str, Recruit]
    ) -> None:
        self.game, self.entries, self.source = game, entries, source
        self.lost_names = lost_names  # of faulty armoury entries
        self.made = made  # by profile and changes

    def figure(self, entry: FigureEntry, side: str, party: Roster | None, place: str) -> tuple[Token, Any]:
        """With no id or place as yet."""
        name, owner, fit = entry.name, entry.owner, True
        if entry.member:
            if party is None:
                raise ValueError(f"{side} has no party to take a member from")
            token, sheet = self._member(entry, side, party, place)
            new = Recruit(sheet, token.body, token.icon, token.profile)
            name, owner, fit = name or token.name, owner or token.owner, self.game.rules.is_fit(sheet)
        elif entry.sheet is not None:
            new = self._whole(entry, entry.sheet, place)
        elif entry.profile or entry.changes:
            if (key := repr((entry.profile, entry.changes))) not in self.made:
                self._changes(entry.profile, entry.changes, place)
                self.made[key] = recruit(self.game, entry.profile, entry.changes, self.source, place)
            new = self.made[key]
        else:
            raise ValueError("'profile' is missing")
        presence: Any = "gone" if not fit else (entry.state or "board") if entry.arrives is None else "reserve"
        body = replace(new.body, facing=entry.facing, prone=entry.prone)
        token = Token(
            "", name or new.profile or "Figure", side, body, new.icon, entry.picture, new.profile, owner, presence,
            entry.out, entry.arrives or 0, entry.hidden, entry.bot,
        )  # fmt: skip
        return token, new.sheet

    def _changes(self, name: str, changes: Table, place: str) -> Profile:
        """They are checked even if the profile is unknown."""
        game, found, known = self.game, Gathering(changes, self.source, place, self.lost_names), ""
        if fold(name) in self.lost_names and fold(name) not in map(fold, game.setup.armoury["profiles"]):
            found.lost.add(("profile",))
        else:
            with found.at():
                known = name and match(name, game.setup.armoury["profiles"], "profile")

        def read(changes: Table) -> Profile:
            check_bounds(changes, self.source, place)
            return read_profile(game.rules, game.setup.armoury, known, changes, self.source, place)[1]

        return found.read_whole(read)

    def _member(self, entry: FigureEntry, side: str, party: Roster, place: str) -> tuple[Token, Any]:
        rules, members = self.game.rules, {token.name: (token, sheet) for token, sheet in party.members}
        token, sheet = members[match(entry.member, members, "member")]
        same = (e for e in self.entries if fold(e.member) == fold(token.name) and fold(e.side) == fold(side))
        if sum(other.copies for other in same) > 1:
            raise ValueError(f"{token.name} is placed more than once")
        if fault := rules.kit_fault(self.game.armoury, sheet):
            raise ValueError(f"{token.name} needs re-arming under Parties: {fault}")
        if entry.changes:
            given = self._changes("", entry.changes, place)
            if others := ", ".join(map(repr, sorted(given.model_fields_set - set(rules.issued_keys)))):
                raise ValueError(f"{others} can't be changed for a party member; edit the party instead")
            sheet = rules.issue(self.game.armoury, sheet, given)
        return token, sheet

    def _whole(self, entry: FigureEntry, table: Table, place: str) -> Recruit:
        found = Gathering(table, self.source, place, self.lost_names)
        if entry.changes:
            found.note([((), "'changes' are to a profile; edit its 'sheet' instead")])
        sheet, named = read_sheet(self.game.rules, found, self.game.setup.armoury)
        if unknown := sorted(set(named) - {other.id for other in self.entries}):
            raise ValueError(f"its sheet names {unknown[0]!r}, and no figure has that id")
        looks = entry.looks or Looks()
        return Recruit(sheet, looks.body(), looks.icon, entry.profile)
