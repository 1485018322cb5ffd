"""What a character may spend an action on.

Each module has `options(game, figure)` and `candidates(game, figure)`. An option's id is a verb, and then the
weapon's label if it concerns one.
"""
