"""A shared initiative step: everyone on it declares every action, and then all are rolled together."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tabletop.board import Figure, Point3
from tabletop.rules.ashes import activation
from tabletop.rules.ashes.actions.attacking import attack_in
from tabletop.rules.ashes.actions.moving import planned_path
from tabletop.rules.ashes.arms import arms_of, edit_weapon, spend
from tabletop.rules.ashes.character import edit_turn
from tabletop.rules.ashes.outcomes import settle
from tabletop.rules.ashes.sheet import Ashes, Declared, Flow
from tabletop.rules.core import Answer, Choice, Fact, Moved, Option, Refused, Rule
from tabletop.rules.core.moving import place

BACKING = 0.05  # inches between the places tried by a mover that finds its end taken


def declared_by(game: Ashes, figure: str) -> list[Declared]:
    return [declared for declared in game.flow.declared if declared.figure == figure]


def answer_of(declared: Declared) -> Answer:
    answer = Answer(declared.option, dict(declared.texts))
    return answer.with_values(way=declared.way) if declared.way else answer


def rehearse(game: Ashes, figure: str) -> None:
    """Suppose that what it has declared goes to plan: it arrives, clears its jam, and fires the fewest rounds."""
    for declared in declared_by(game, figure):
        activation.count_action(game, figure)
        if declared.path:
            game.edit_token(figure, body=game.body(figure).at(*declared.path[-1]))
        verb, _, label = declared.option.partition(" ")
        arm = next((arm for arm in arms_of(game, game.sheets[figure]) if arm.label == label), None)
        if verb == "attack" and arm:
            spend(game, figure, arm, arm.least_spent(attack_in(game, figure, label, answer_of(declared)).mode))
        elif verb == "reload" and arm:
            edit_weapon(game, figure, arm, spent=0)
        elif verb == "unjam" and arm:
            edit_weapon(game, figure, arm, jammed=False)
        elif verb == "stand":
            game.set_prone(figure, False)
        elif verb == "charge":
            edit_turn(game, figure, charged=True)
        elif verb in ("duck", "overwatch"):
            edit_turn(game, figure, ended=True)


def declare(game: Ashes, figure: str) -> Rule[None]:
    """Its next action. The options' rules are not run here: they are what the odds are worked out from."""
    rehearsal = rehearse if declared_by(game, figure) else None
    ahead = activation.rehearsed(game, figure, rehearsal)
    if activation.may_act(ahead, figure):
        choice = _declaration(ahead, figure, rehearsal)
        answer: Answer = yield choice
        if answer.option == activation.DELAY:
            activation.delay(game, figure)
            return
        if answer.option != activation.END:
            _note(game, ahead, figure, choice.option(answer.option), answer)
            return
    if game.setup.secrets or not declared_by(game, figure):
        told = f"{game.name(figure)} has declared."
        words = told if declared_by(game, figure) else f"{game.name(figure)} declares no action."
        game.say(words, audience=game.privy(figure), otherwise=told)
    game.edit_flow(declaring=tuple(other for other in game.flow.declaring if other != figure))


def _declaration(ahead: Ashes, figure: str, rehearsal: activation.Rehearsal | None) -> Choice:
    no_tests = "No dice are rolled until everyone has declared."
    others = partial(activation.other_options, ahead, figure, "Done declaring", no_tests)
    options = activation.action_options(ahead, figure, others, rehearsal)
    facts = () if ahead.quiet else _plan(ahead, figure)
    prompt = f"Declare {activation.action_words(ahead, figure)}."
    bots = partial(activation.candidates, figure, rehearsal)
    return Choice("declare", prompt, ahead.side(figure), figure, options, Answer(activation.END), bots, facts=facts)


def _plan(game: Ashes, figure: str) -> tuple[Fact, ...]:
    side = game.side(figure)
    mates = [game.name(other) for other in game.flow.acting if other != figure and game.knows(side, other)]
    return (
        Fact("Acts together with", ", ".join(mates) or "someone unseen", "info", "All declare; then all roll."),
        *(Fact(f"{number}. {declared.words}") for number, declared in enumerate(declared_by(game, figure), 1)),
    )


def _note(game: Ashes, ahead: Ashes, figure: str, option: Option, answer: Answer) -> None:
    texts = tuple((key, value) for key, value in answer.values.items() if isinstance(value, str))
    words = option.label + (f": {game.name(answer.text('target'))}" if "target" in answer else "")
    words += {"weakest": ", at a weak spot", "chosen": ", targeted"}.get(dict(texts).get("aim", ""), "")
    way = answer.way("way") if "way" in answer else None
    declared = Declared(figure, option.id, words, texts, way, planned_path(ahead, figure, answer))
    game.edit_flow(declared=(*game.flow.declared, declared))
    game.say(f"{game.name(figure)} declares {words}.", audience=game.privy(figure))


def roll_together(game: Ashes) -> Rule[None]:
    """In roster order. Each finds the others where they began, since it is put back once it has acted."""
    acting = game.flow.acting
    plans = {figure: declared_by(game, figure) for figure in acting}
    game.edit_flow(declared=(), together=True)
    game.say(f"Step {game.flow.now} is rolled together.", tone="info")
    ends: dict[str, tuple[Figure, list[Point3]]] = {}
    for figure in acting:
        start, told = game.body(figure), len(game.events)
        for declared in plans[figure]:
            yield from _carry_out(game, declared)
        yield from activation.finish(game, figure)
        ends[figure] = (game.body(figure), _trail(game, figure, told))
        if figure != acting[-1] and game.body(figure).position != start.position:
            game.say(f"{game.name(figure)} is put back until the step ends.", "The others act on where it began")
        game.edit_token(figure, body=start)
    for figure, (end, trail) in ends.items():
        game.edit_token(figure, body=end)
        if trail and not game.field.fits(figure, end):
            _stop_short(game, figure, trail)
    game.edit_flow(together=False, resolved=True)
    yield from settle(game)
    # Their dodges against the reactions that waited still bear the penalty for extra actions.
    for figure in acting:
        edit_turn(game, figure, acting=not game.sheets[figure].turn.watching)


def _carry_out(game: Ashes, declared: Declared) -> Rule[None]:
    figure = declared.figure
    if not activation.may_act(game, figure):
        return
    option = activation.bare_option(game, figure, declared.option)
    activation.count_action(game, figure)
    try:
        if option is None:
            raise Refused("It is no longer possible.")
        answer = option.settle(game, answer_of(declared))
    except Refused as refusal:
        game.say(f"{game.name(figure)} loses an action: {declared.words}.", str(refusal), "warning")
        return
    yield from option.run(game, answer)
    activation.alert_watchers(game, figure)


def _trail(game: Ashes, figure: str, since: int) -> list[Point3]:
    """The way that it has come since this event. There is no going back up a fall."""
    trail: list[Point3] = []
    for event in game.events[since:]:
        if isinstance(event, Moved) and event.figure == figure:
            trail = [event.path[-1]] if event.how == "fall" else [*trail, *event.path]
    return trail


def _stop_short(game: Ashes, figure: str, trail: list[Point3]) -> None:
    """Back along the way that it came, to the last place with room."""
    body = game.body(figure)
    spots = (body.at(*point) for here, there in pairwise(trail[::-1]) for point in _between(here, there))
    if spot := next((spot for spot in spots if game.field.fits(figure, spot)), game.field.nearest_spot(figure, body)):
        place(game, figure, spot)
        game.say(f"{game.name(figure)} stops short: someone got there first.")


def _between(a: Point3, b: Point3) -> list[Point3]:
    count = math.ceil(math.dist(a, b) / BACKING)
    shares = (step / count for step in range(1, count + 1))
    return [(a[0] + (b[0] - a[0]) * s, a[1] + (b[1] - a[1]) * s, a[2] + (b[2] - a[2]) * s) for s in shares]


def conceal_flow(game: Ashes, side: str) -> Flow:
    """Without other sides' declarations while secrets are on, and without any trace of figures unknown to it."""
    flow = game.flow
    unknown = set(game.unknown_to(side))
    secret = {one.figure for one in flow.declared if one.figure in unknown or game.keeps_from(one.figure, side)}
    if secret:
        flow = replace(flow, declared=tuple(one for one in flow.declared if one.figure not in secret))
    if not unknown:
        return flow

    def known(figures: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(figure for figure in figures if figure not in unknown)

    return replace(
        flow, steps=tuple(pair for pair in flow.steps if pair[0] not in unknown), delayed=known(flow.delayed),
        done=known(flow.done), hurt=known(flow.hurt), acting=known(flow.acting), declaring=known(flow.declaring),
        before=tuple(pair for pair in flow.before if pair[0] not in unknown),
        pending=tuple(one for one in flow.pending if one.figure not in unknown),
        triggers=tuple(pair for pair in flow.triggers if unknown.isdisjoint(pair)),
    )  # fmt: skip
