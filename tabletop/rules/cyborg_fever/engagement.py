"""Who is touching whom, and who is Locked in Combat."""

from collections.abc import Iterable

from tabletop.rules.cyborg_fever.sheet import Fever

ACROSS_A_BARRICADE = 1.1  # inches: no two bases further apart than this are in contact


def touching(game: Fever, figure: str, others: Iterable[str]) -> list[str]:
    a, found = game.body(figure), []
    for other in others:
        b = game.tokens[other].body
        span = (a.base + a.length + b.base + b.length) / 2 + ACROSS_A_BARRICADE
        if other != figure and abs(a.x - b.x) < span and abs(a.y - b.y) < span and game.field.in_contact(a, b):
            found.append(other)
    return found


def opponents(game: Fever, figure: str) -> list[str]:
    """The enemies that it can fight hand to hand."""
    token, brushing = game.tokens[figure], game.flow.brushing
    if not token.standing:
        return []
    foes = game.setup.foes[token.side]
    enemies = [t.id for t in game.tokens.values() if t.side in foes and t.standing and not t.hidden]
    return [o for o in touching(game, figure, enemies) if (figure, o) not in brushing and (o, figure) not in brushing]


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
    enemies = [other for other in game.standing() if game.are_enemies(figure, other)]
    pairs = tuple((figure, other) for other in touching(game, figure, enemies) if other not in was_fighting)
    walked(game, figure)
    if pairs:
        game.edit_flow(brushing=game.flow.brushing + pairs)
