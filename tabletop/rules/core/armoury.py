"""Armouries as plain tables: a ruleset's own data, with a GM's laid over it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tabletop.reading import Fault, FileError, match, read_toml, validate
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.profiles import Profile, Recruit
from tabletop.rules.core.ruleset import AnyRuleset
from tabletop.words import fold


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, whatever the letter case; any other value replaces what was there."""
    merged = dict(under)
    spelling = {fold(key): key for key in under}
    for written, value in over.items():
        key = spelling.get(fold(written), written.strip())
        old = merged.get(key)
        merged[key] = overlaid(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


@cache
def stock_armoury(rules: AnyRuleset) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path in sorted((rules.folder / "data").glob("*.toml")):
        data = overlaid(data, read_toml(path))
    return data


def read_profile(
    rules: AnyRuleset,
    armoury: Mapping[str, Any],
    name: str,
    changes: Mapping[str, Any],
    source: str = "profile",
    place: str = "",
) -> tuple[str, Profile]:
    """The named profile, or the ruleset's blank one, with a figure's own changes; and its proper spelling."""
    try:
        name = name and match(name, armoury["profiles"], "profile")
    except ValueError as error:
        raise FileError(source, [Fault(place, str(error))]) from None
    table = overlaid(armoury["profiles"][name] if name else {}, changes)
    return name, validate(rules.profile_type, table, source, context={"armoury": armoury}, place=place)


def recruit(
    game: AnyGame, name: str, changes: Mapping[str, Any] | None = None, source: str = "profile", place: str = ""
) -> Recruit:
    """A new figure for this game, from a profile. Raises FileError."""
    name, profile = read_profile(game.rules, game.setup.armoury, name, changes or {}, source, place)
    try:
        sheet = game.rules.recruit(game.armoury, game.settings, profile)
    except ValueError as error:
        raise FileError(source, [Fault(place, str(error))]) from None
    return Recruit(sheet, profile.body(), profile.icon, name)
