"""What a character may spend an action on.

Each module has `options(game, figure)` and `candidates(game, figure)`. An option's id is one of the module's `VERBS`,
and then the weapon's label if it concerns one.
"""
