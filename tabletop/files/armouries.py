"""A GM's own armoury file: entries added to a ruleset's, or laid over them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tabletop.files.bounds import check_bounds, check_entries
from tabletop.files.gathering import Gathering, Table, all_of
from tabletop.reading import Fault, FileError, Source, check_format, nearest, read_toml, refusal
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.rules.core import AnyRuleset
from tabletop.rules.core.armoury import overlaid, stock_armoury
from tabletop.words import fold

FORMAT = 1


def ruleset_named(name: object, source: Source, place: str) -> AnyRuleset:
    try:
        return find_ruleset(str(name))
    except ValueError as error:
        raise refusal(source, str(error), place) from None


def ruleset_meant(found: Gathering, key: str) -> AnyRuleset | None:
    """The one that a file names under this key. A near miss is a fault, but the rest can be checked by it."""
    name = str(found.data.get(key, ""))
    with found.at(key):
        return find_ruleset(name)
    return find_ruleset(near) if (near := nearest(name, ruleset_names())) else None


def checked_armoury(rules: AnyRuleset, house: Table, source: Source) -> dict[str, Any]:
    """The ruleset's whole armoury with these entries laid over it, once the ruleset has accepted it."""
    found = Gathering(house, source)
    armoury = sound_armoury(rules, found)
    found.finish()
    return armoury


def sound_armoury(rules: AnyRuleset, found: Gathering, under: Table | None = None) -> dict[str, Any]:
    """The ruleset's whole armoury, with `under` and then the sound entries of a gathering's table laid over it."""
    base = overlaid(stock_armoury(rules), under or {})

    def read(house: Table) -> dict[str, Any]:
        check_entries(house, found.source)
        check_bounds(armoury := overlaid(base, house), found.source)
        parsed = rules.read_armoury(armoury, found.source)
        settings, faults = rules.read_settings({}), []
        for name, profile in parsed.profiles.items():
            try:
                rules.recruit(parsed, settings, profile)
            except ValueError as error:
                faults.append(Fault(f"profiles, {name}", str(error), at=("profiles", name)))
        if faults:
            raise FileError(found.source, faults)
        return armoury

    if found.kept and (armoury := found.read(read)) is not None:
        return armoury
    found.lost_names |= {fold(name) for table in found.kept.values() if isinstance(table, dict) for name in table}
    found.kept = {}
    return base


def gather_armoury(
    path: Path, under: Table, wanted: AnyRuleset | None, lost_names: Iterable[str] = ()
) -> tuple[AnyRuleset, Gathering]:
    """The ruleset that the file is for, and its faults and sound entries."""
    data = read_toml(path)
    check_format(data, FORMAT, path)
    found, rules = Gathering(data, path, lost_names=lost_names), wanted
    if "armoury_for" in data:
        rules = ruleset_meant(found, "armoury_for") or wanted
    else:
        found.note([((), "'armoury_for' is missing; it names the ruleset, and goes above the first [header]")])
    if wanted and rules and rules is not wanted:
        raise refusal(path, f"this armoury is for {rules.name}, not {wanted.name}", found.places.name("armoury_for"))
    found.kept = {key: value for key, value in data.items() if key not in ("format", "armoury_for")}
    if rules is None:
        found.read(lambda house: check_entries(house, path))
        raise all_of(path, found.faults)
    sound_armoury(rules, found, under)
    return rules, found


def load_armoury(
    path: Path, under: Table | None = None, wanted: AnyRuleset | None = None
) -> tuple[AnyRuleset, dict[str, Any]]:
    """The ruleset that the file is for, and its entries, laid over any that earlier files gave."""
    rules, found = gather_armoury(path, under or {}, wanted)
    found.finish()
    return rules, overlaid(under or {}, found.kept)
