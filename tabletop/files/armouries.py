"""A GM's own armoury file: entries added to a ruleset's, or laid over them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tabletop.files.bounds import bad_names, excesses
from tabletop.files.gathering import Gathering
from tabletop.reading import Fault, FileError, Source, check_format, read_toml, refusal
from tabletop.rules import find_ruleset
from tabletop.rules.core import AnyRuleset
from tabletop.rules.core.armoury import overlaid, stock_armoury

FORMAT = 1


def ruleset_named(name: object, source: Source, place: str) -> AnyRuleset:
    try:
        return find_ruleset(str(name))
    except ValueError as error:
        raise refusal(source, str(error), place) from None


def checked_armoury(rules: AnyRuleset, house: Mapping[str, Any], source: Source) -> dict[str, Any]:
    """The ruleset's whole armoury with these entries laid over it, once the ruleset has accepted it."""
    armoury = overlaid(stock_armoury(rules), house)
    if house:
        found = Gathering(armoury, source)
        found.note([*excesses(armoury), *bad_names(house)])
        found.finish()
        parsed = rules.read_armoury(armoury, str(source))
        settings, faults = rules.read_settings({}), []
        for name, profile in parsed.profiles.items():
            try:
                rules.recruit(parsed, settings, profile)
            except ValueError as error:
                faults.append(Fault(f"profiles, {name}", str(error), at=("profiles", name)))
        if faults:
            raise FileError(source, faults)
    return armoury


def load_armoury(
    path: Path, under: Mapping[str, Any] | None = None, wanted: AnyRuleset | None = None
) -> tuple[AnyRuleset, dict[str, Any]]:
    """The ruleset that the file is for, and its entries, laid over any that earlier files gave."""
    data = read_toml(path)
    check_format(data, FORMAT, path)
    if "armoury_for" not in data:
        raise refusal(path, "'armoury_for' is missing; it names the ruleset, and goes above the first [header]")
    rules = ruleset_named(data["armoury_for"], path, "armoury_for")
    if wanted and rules is not wanted:
        raise refusal(path, f"this armoury is for {rules.name}, not {wanted.name}", "armoury_for")
    found = Gathering(data, path)
    found.note([*excesses(data), *bad_names(data)])
    found.finish()
    house = overlaid(under or {}, {k: v for k, v in data.items() if k not in ("format", "armoury_for")})
    with found.at():
        checked_armoury(rules, house, path)
    found.finish()
    return rules, house
