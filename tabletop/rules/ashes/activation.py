"""One character's activation: the menu of actions, counting them, delaying, reacting and finishing."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tabletop.rules.ashes.actions import attacking, mission, moving, shoving, stances
from tabletop.rules.ashes.calls import called_tests
from tabletop.rules.ashes.character import actions_left, allowance, edit_turn, strain
from tabletop.rules.ashes.checks import test
from tabletop.rules.ashes.effects import resolve_effects
from tabletop.rules.ashes.harm import is_finished, later
from tabletop.rules.ashes.outcomes import settle
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.ashes.wording import MORE
from tabletop.rules.core import Answer, Candidate, Choice, Fact, Option, Options, Preview, Rule, by_verb, decide
from tabletop.rules.core.display import signed
from tabletop.rules.core.menus import verb_of

ACTIONS = (attacking, moving, shoving, stances, mission)
END, DELAY, HOLD = "end", "delay", "hold"
_ACTS = by_verb({action.options: action.VERBS for action in ACTIONS})
_OTHERS = "others"  # the section of what costs no action
_SECTIONS = _ACTS | by_verb({_OTHERS: f"{DELAY} test contest {END} {HOLD}"})
Rehearsal = Callable[[Ashes, str], None]  # brings a game to where the figure will be when it takes its next action
Deed = Callable[[Ashes, Answer], Rule[Any] | None]


def count_action(game: Ashes, figure: str) -> None:
    edit_turn(game, figure, taken=game.sheets[figure].turn.taken + 1, acting=True)


def may_act(game: Ashes, figure: str) -> bool:
    return game.tokens[figure].standing and not game.sheets[figure].turn.ended and actions_left(game, figure) > 0


def bare_option(game: Ashes, figure: str, id: str) -> Option | None:
    """An action by itself: nothing counts it, or settles what it leaves pending."""
    section = _ACTS.get(verb_of(id))
    return next((option for option in section(game, figure) if option.id == id), None) if section else None


def rehearsed(game: Ashes, figure: str, rehearse: Rehearsal | None) -> Ashes:
    if rehearse is None:
        return game
    game = game.copy()
    rehearse(game, figure)
    return game


def action_options(
    game: Ashes, figure: str, others: Callable[[], Iterable[Option]] = tuple, rehearse: Rehearsal | None = None
) -> Options:
    """Whole actions, and then the others. `game` is already rehearsed; those that their callables are given are not."""

    def build(section: Any) -> Iterable[Option]:
        if section is _OTHERS:
            return others()
        penalty = strain(game.sheets[figure].turn.taken + 1)
        return [_whole(bare, figure, signed(penalty) if penalty else "", rehearse) for bare in section(game, figure)]

    return Options(game, _SECTIONS, build, _rank)


def _rank(option: Option) -> int:
    if verb_of(option.id) not in _ACTS:
        return 3
    return 0 if option.id == "advance" else 1 + (option.group == MORE)


def _whole(bare: Option, figure: str, cost: str, rehearse: Rehearsal | None) -> Option:
    """Made over in place, as it is new and nobody else holds it."""
    bare.rule, bare.cost = partial(_counted, bare.rule, figure, rehearse), cost
    if bare.check and rehearse:
        bare.check = partial(_looking_ahead, bare.check, figure, rehearse)
    if bare.preview:
        bare.preview = partial(_looking_ahead, bare.preview, figure, partial(_begin, rehearse))
    return bare


def _begin(rehearse: Rehearsal | None, game: Ashes, figure: str) -> None:
    if rehearse:
        rehearse(game, figure)
    count_action(game, figure)


def _counted(deed: Deed | None, figure: str, rehearse: Rehearsal | None, game: Ashes, answer: Answer) -> Rule[None]:
    _begin(rehearse, game, figure)
    yield from (deed and deed(game, answer)) or ()
    yield from settle(game)


def _looking_ahead[T](
    ask: Callable[[Ashes, Answer], T], figure: str, rehearse: Rehearsal, game: Ashes, answer: Answer
) -> T:
    return ask(rehearsed(game, figure, rehearse), answer)


def candidates(figure: str, rehearse: Rehearsal | None, game: Ashes) -> Iterator[Candidate]:
    game = rehearsed(game, figure, rehearse)
    for action in ACTIONS:
        yield from action.candidates(game, figure)


def action_words(game: Ashes, figure: str) -> str:
    sheet = game.sheets[figure]
    number = sheet.turn.taken + 1
    penalty = f", at {signed(strain(number))}" if strain(number) else ""
    return f"action {number} of {allowance(game, sheet)}{penalty}"


def other_options(game: Ashes, figure: str, end: str, no_tests: str = "") -> list[Option]:
    """What costs no action."""
    flow, refusal = game.flow, ""
    if figure in flow.delayed:
        refusal = "It has delayed once this round."
    elif game.sheets[figure].turn.taken:
        refusal = "It has already begun to act."
    elif flow.now == 0:
        refusal = "There is no later step."
    delay_option = Option(
        DELAY, "Delay", rule=lambda game, _: delay(game, figure), refusal=refusal, icon="pause",
        preview=lambda game, _: Preview((Fact("Acts at step", str(lowest_empty_step(game))),)),
        hint="Drop to the lowest step that nobody else has. Once a round, before acting.",
    )  # fmt: skip
    tests = called_tests(figure, tuple(game.obstacles(figure)), MORE, no_tests)
    finish = Option(END, end, rule=lambda game, _: edit_turn(game, figure, ended=True), icon="end")
    return [delay_option, *tests, finish]


def take_action(game: Ashes, figure: str) -> Rule[None]:
    options = action_options(game, figure, partial(other_options, game, figure, "End activation"))
    prompt, taken = f"Take {action_words(game, figure)}.", game.sheets[figure].turn.taken
    bots = partial(candidates, figure, None)
    answer = yield from decide(game, Choice("action", prompt, game.side(figure), figure, options, Answer(END), bots))
    if answer.option != DELAY and game.sheets[figure].turn.taken > taken:
        alert_watchers(game, figure)


def alert_watchers(game: Ashes, actor: str) -> None:
    if watchers := stances.alerted_by(game, actor):
        game.edit_flow(triggers=(*game.flow.triggers, *((watcher, actor) for watcher in watchers)))


def react(game: Ashes) -> Rule[None]:
    """The first trigger that is waiting. A reaction triggers no other."""
    trigger, *rest = game.flow.triggers
    watcher, actor = trigger
    if stances.is_watching(game, watcher) and game.tokens[actor].standing and actor in game.enemies(watcher):
        hold = Option(HOLD, "Hold", hint="Keep the action for later.", icon="pause")
        prompt = f"Overwatch! {game.name(watcher)} may answer {game.name(actor)}: {action_words(game, watcher)}."
        options, bots = action_options(game, watcher, lambda: [hold]), partial(candidates, watcher, None)
        choice = Choice("reaction", prompt, game.side(watcher), watcher, options, Answer(HOLD), bots)
        answer = yield choice
        if answer.option == HOLD:
            rest = [other for other in rest if other != trigger]
        else:
            game.say(f"{game.name(watcher)} reacts from Overwatch.", tone="warning")
            yield from choice.option(answer.option).run(game, answer)
            edit_turn(game, watcher, acting=False)
    game.edit_flow(triggers=tuple(rest))


def lowest_empty_step(game: Ashes) -> int:
    taken = {step for figure, step in game.flow.steps if game.tokens[figure].standing}
    return next((step for step in range(game.flow.now) if step not in taken), 0)


def delay(game: Ashes, figure: str) -> None:
    flow, step = game.flow, lowest_empty_step(game)
    game.edit_sheet(figure, turn=dict(flow.before)[figure])
    game.edit_flow(
        steps=tuple((other, step if other == figure else at) for other, at in flow.steps),
        delayed=(*flow.delayed, figure),
        acting=tuple(other for other in flow.acting if other != figure),
    )
    game.say(f"{game.name(figure)} delays to step {step}.", tone="info")


def finish(game: Ashes, figure: str) -> Rule[None]:
    """The end of its activation."""
    if game.tokens[figure].standing and not is_finished(game, figure):
        if game.sheets[figure].stunned and (yield from test(game, figure, "FRT", "to shake off the stun")) > 0:
            later(game, Pending("recover", figure))
        yield from resolve_effects(game, figure, "activation")
    edit_turn(game, figure, acting=False)
