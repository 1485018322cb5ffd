"""The round: each side in turn, and within a side one model at a time."""

from collections.abc import Callable, Iterable
from functools import partial

from tabletop.rules.core import Answer, Choice, Fact, FigureField, Option, Options, Preview, Rule, by_verb, decide
from tabletop.rules.core.rounds import begin_round, end_round
from tabletop.rules.dies_irae import loyalty
from tabletop.rules.dies_irae.actions import auspex, fighting, grenades, heroics, moving, shooting, specials
from tabletop.rules.dies_irae.actions.menu import Menu, actions_left
from tabletop.rules.dies_irae.kit import guns
from tabletop.rules.dies_irae.sheet import Flow, Irae, Turn
from tabletop.rules.dies_irae.tactics import END, candidates
from tabletop.words import counted

Section = Callable[[Irae, Menu], Iterable[Option]]


def step(game: Irae) -> Rule[None]:
    flow = game.flow
    figure = flow.turn.figure
    if not flow.side:
        begin_round(game)
        yield from _begin_side(game, 0)
        for figure in game.standing():
            yield from loyalty.tempt(game, figure, "round")
    elif figure and _goes_on(game, figure):
        before, used = dict(game.sheets), game.progress.used
        yield from decide(game, action_choice(game, figure))
        yield from loyalty.after_action(game, before, figure if game.progress.used != used else "")
    elif figure:
        _finish(game, [figure] if flow.turn.begun or figure in ready(game) else [])
    elif waiting := ready(game):
        game.edit_flow(turn=Turn(waiting[0]))
    else:
        yield from _begin_side(game, list(game.setup.by_name).index(flow.side) + 1)


def _begin_side(game: Irae, number: int) -> Rule[None]:
    if number == len(game.setup.sides):
        game.set_flow(Flow())
        end_round(game)
        return
    side = game.setup.sides[number].name
    game.set_flow(Flow(side, done=game.flow.done))
    auspex.clear_blips(game, side)
    if game.standing(side):
        game.say(f"{side} to act", tone="heading")
    for figure in [token.id for token in game.tokens.values() if token.side == side]:
        game.set_sheet(figure, game.sheets[figure].lapsed())
    for figure in game.standing():
        yield from loyalty.settle(game, figure)  # a model may come to the table already tainted


def ready(game: Irae) -> list[str]:
    """Those yet to act: by Initiative, then roster order. A side's players go before any bot among them."""
    return sorted(_waiting(game), key=lambda figure: (game.tokens[figure].bot, -game.sheets[figure].initiative_now))


def _waiting(game: Irae) -> list[str]:
    done = game.flow.done
    return [figure for figure in game.standing(game.flow.side) if figure not in done]


def _goes_on(game: Irae, figure: str) -> bool:
    token = game.tokens[figure]
    if not token.standing or token.side != game.flow.side or figure in game.flow.done:
        return False
    return _can_act(game, figure) or game.sheets[figure].points_left > 0  # a heroic action costs no action


def _can_act(game: Irae, figure: str) -> bool:
    return actions_left(game, figure) > 0 or fighting.has_free_attack(game, figure)


def _finish(game: Irae, figures: list[str]) -> None:
    for figure in figures:
        if game.sheets[figure].owed:
            game.edit_sheet(figure, owed=0)
    game.edit_flow(turn=Turn(), done=tuple(dict.fromkeys((*game.flow.done, *figures))))


def action_choice(game: Irae, figure: str) -> Choice:
    sheet, turn, name = game.sheets[figure], game.flow.turn, game.name(figure)
    left, spent = actions_left(game, figure), not _can_act(game, figure)
    menu = Menu(figure, sheet, left, spent, turn.used, guns(game, figure), tuple(game.enemies(figure)))
    others = any(other != figure for other in _waiting(game))
    options = Options(game, _FREE if spent else _SECTIONS, lambda section: section(game, menu))
    # Each fits on one line, so that the buttons stay where they are from one action to the next.
    prompt = f"{name} has {counted(menu.left, 'action')} left."
    if spent:
        prompt = "Be heroic, or click the next model." if others else "Be heroic, or end the turn."
    elif sheet.watch:
        prompt = "Another action ends the watch."
    elif others and not turn.begun:
        prompt = "Act, or click another model."
    bots = partial(candidates, figure, options)
    return Choice("action", prompt, game.side(figure), figure, options, Answer(END), bots)


def _turn_options(game: Irae, menu: Menu) -> list[Option]:
    figure, spent, options = menu.figure, menu.spent, []
    if others := tuple(other for other in ready(game) if other != figure):
        options += [
            Option(
                "pick", "Act with another", (FigureField("figure", "Model", others),), _pick, None, _pick_preview,
                f"{game.name(figure)} has begun: end its turn first." if game.flow.turn.begun and not spent else "",
                "Models act one at a time, in any order.", icon="swap", group="Squad", quick=True,
            ),
            Option(
                "end side", "End the side's turn", rule=lambda g, _: _finish(g, ready(g)), icon="end", group="Squad",
                preview=lambda *_: Preview(warning=f"{counted(len(others), 'other model')} will not act."),
            ),
        ]  # fmt: skip
    if not menu.sheet.is_horde:
        hint = "Free. Shows this model's Loyal and Rebel levels once, while the others look away."
        look = partial(loyalty.look_inward, figure)
        options.append(Option("look inward", "Look inward", rule=look, hint=hint, icon="eye", group="Squad"))
    end = Option(END, "End turn", rule=lambda g, _: _finish(g, [figure]), hint="Unused actions are lost.", icon="end")
    return [*options, end]


def _alone(option: Callable[[Irae, Menu], Option]) -> Section:
    return lambda game, menu: [option(game, menu)]


# Melee comes before the guns, so that a click on an enemy in reach means it.
_ACTIONS: dict[Section, str] = {
    _alone(moving.move_option): "move",
    fighting.options: "melee split free",
    shooting.shoot_options: "shoot",
    _alone(moving.manoeuvre_option): "manoeuvre",
    _alone(moving.cover_option): "cover",
    _alone(shooting.reload_option): "reload",
    _alone(shooting.watch_option): "watch",
    grenades.options: "throw",
    specials.options: "heal scan lift brace retrieve door use",
}
_FREE: dict[str, Section] = by_verb({heroics.options: " ".join(heroics.HEROICS), _turn_options: "pick end look"})
_SECTIONS = by_verb(_ACTIONS) | _FREE


def _pick(game: Irae, answer: Answer) -> None:
    if game.flow.turn.begun:
        _finish(game, [game.flow.turn.figure])
    game.edit_flow(turn=Turn(answer.text("figure")))


def _pick_preview(game: Irae, answer: Answer) -> Preview:
    return Preview((Fact("Actions", str(actions_left(game, answer.text("figure")))),) if "figure" in answer else ())
