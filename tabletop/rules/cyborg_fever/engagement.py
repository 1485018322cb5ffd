"""Who is touching whom, and who is Locked in Combat."""

from tabletop.rules.cyborg_fever.sheet import Fever


def opponents(game: Fever, figure: str) -> list[str]:
    """The enemies that it can fight hand to hand."""
    if not (game.tokens[figure].standing and (touched := game.touching(figure))):
        return []
    brushing = game.flow.brushing
    enemies = [o for o in touched if game.are_enemies(figure, o) and (t := game.tokens[o]).standing and not t.hidden]
    return [o for o in enemies if (figure, o) not in brushing and (o, figure) not in brushing]


def locked_with(game: Fever, figure: str) -> list[str]:
    if game.sheets[figure].hull or game.tokens[figure].hidden:
        return []
    return [other for other in opponents(game, figure) if not game.sheets[other].hull]


def melee_of(game: Fever, figure: str) -> list[str]:
    """The other fighters in its melee, however far the chain of bases runs."""
    found = [figure]
    for member in found:
        found += [other for other in locked_with(game, member) if other not in found]
    return found[1:]


def walked(game: Fever, figure: str) -> None:
    """Contact that it makes on its own feet locks."""
    if any(figure in pair for pair in game.flow.brushing):
        game.edit_flow(brushing=tuple(pair for pair in game.flow.brushing if figure not in pair))


def thrown(game: Fever, figure: str, was_fighting: list[str]) -> None:
    """Contact that a push or a fall makes doesn't."""
    enemies = [o for o in game.touching(figure) if game.tokens[o].standing and game.are_enemies(figure, o)]
    pairs = tuple((figure, other) for other in enemies if other not in was_fighting)
    walked(game, figure)
    if pairs:
        game.edit_flow(brushing=game.flow.brushing + pairs)
