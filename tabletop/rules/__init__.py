"""Rulesets. Each folder beside `core` is one, and exports it as `RULESET`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tabletop.reading import match
from tabletop.rules.core import AnyRuleset

_added: dict[str, AnyRuleset] = {}


@cache
def _folders() -> tuple[str, ...]:
    return tuple(module.name for module in iter_modules(__path__) if module.ispkg and module.name != "core")


def ruleset_names() -> list[str]:
    return sorted(folder.replace("_", "-") for folder in _folders())


def add_ruleset(rules: AnyRuleset) -> None:
    """Let encounters and saves name a ruleset that lives outside this package."""
    _added[rules.name] = rules


def find_ruleset(name: str) -> AnyRuleset:
    """Raises ValueError, with the nearest name, if there is none."""
    name = match(name, [*ruleset_names(), *_added], "ruleset")
    return _added.get(name) or import_module(f"{__name__}.{name.replace('-', '_')}").RULESET
